// A model of the editor, as the core talks to it.
import {
  l10n,
  LanguageModelChatMessage,
  LanguageModelTextPart,
  LanguageModelToolCallPart,
  LanguageModelToolResultPart,
} from 'vscode';
import type { CancellationToken, LanguageModelChat } from 'vscode';
import type { Tool } from '../../core/upkeep/verify/codeTools';
import type { Model, Reply, Turn } from '../../core/upkeep/verify/conversation';
import { unlessCancelled } from '../ui/notifications';

/** Code takes more tokens than prose. */
const CHARACTERS_A_TOKEN = 3;
/** Each round sends all that was read before, so a large window is not filled. */
const MOST_TOKENS = 100_000;

function messageOf(turn: Turn): LanguageModelChatMessage {
  if (turn.role === 'user') return LanguageModelChatMessage.User(turn.text);
  if (turn.role === 'tools')
    return LanguageModelChatMessage.User(
      turn.results.map(
        ({ id, text }) => new LanguageModelToolResultPart(id, [new LanguageModelTextPart(text)]),
      ),
    );
  return LanguageModelChatMessage.Assistant([
    ...(turn.text ? [new LanguageModelTextPart(turn.text)] : []),
    ...turn.calls.map(({ id, name, input }) => new LanguageModelToolCallPart(id, name, input as object)),
  ]);
}

export function chatModel(model: LanguageModelChat, token: CancellationToken): Model {
  async function request(turns: readonly Turn[], tools: Tool[]): Promise<Reply> {
    const justification = l10n.t('To verify the memory bank against the code, which the model reads.');
    const { stream } = await model.sendRequest(turns.map(messageOf), { justification, tools }, token);
    const reply: Reply = { text: '', calls: [] };
    for await (const part of stream) {
      if (part instanceof LanguageModelTextPart) reply.text += part.value;
      if (part instanceof LanguageModelToolCallPart)
        reply.calls.push({ id: part.callId, name: part.name, input: part.input });
    }
    return reply;
  }
  return {
    room: Math.min(model.maxInputTokens, MOST_TOKENS) * CHARACTERS_A_TOKEN,
    // A provider need not heed the token.
    reply: (turns, tools) => unlessCancelled(token, () => request(turns, tools)),
  };
}
