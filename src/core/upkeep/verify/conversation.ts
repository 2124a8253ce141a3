import texts from '../../../../templates/verify-tools.json';
import { inEnglish, type Message } from '../../base/message';
import { fillTemplate } from '../../base/template';
import type { Project } from '../../project/project';
import type { Refusal } from '../../verdicts/recording/recording';
import { CODE_TOOLS, resultOf, type Tool, type ToolCall } from './codeTools';
import { refusalsText } from './outcome';

/** Rounds of tool calls for one batch, and how often a model that goes on calling is told to answer. */
const MOST_ROUNDS = 25;
const REMINDERS = 2;
/** The rest of a model's window is for its answers and their corrections. */
const READING_SHARE = 0.7;

export interface Reply {
  text: string;
  calls: (ToolCall & { id: string })[];
}

export type Turn =
  | { role: 'user'; text: string }
  | ({ role: 'model' } & Reply)
  | { role: 'tools'; results: { id: string; text: string }[] };

/** A bare model, which sees nothing but these turns. */
export interface Model {
  /** The characters that one request can hold. */
  room: number;
  reply(turns: readonly Turn[], tools: Tool[]): Promise<Reply>;
}

/** A model's work on one batch. */
export class Conversation {
  private readonly turns: Turn[] = [];
  private size = 0;
  private rounds = 0;
  private reminders = 0;

  constructor(
    private readonly model: Model,
    private readonly project: Project,
  ) {}

  start(brief: string): Promise<string | undefined> {
    return this.answerTo(`${brief}\n${fillTemplate(texts.introduction, { rounds: String(MOST_ROUNDS) })}`);
  }

  objectToFault(fault: Message): Promise<string | undefined> {
    return this.answerTo(fillTemplate(texts.broken, { fault: inEnglish(fault) }));
  }

  askForRest(unsettled: string[], refused: Refusal[]): Promise<string | undefined> {
    const missing = unsettled.filter((id) => !refused.some((refusal) => refusal.id === id));
    const parts = [
      ...(refused.length > 0 ? [refusalsText(refused)] : []),
      ...(missing.length > 0 ? [fillTemplate(texts.missing, { ids: missing.join(', ') })] : []),
    ];
    return this.answerTo(parts.join('\n\n'));
  }

  /** Undefined when there is no room left, or the model will not stop calling tools. */
  private async answerTo(text: string): Promise<string | undefined> {
    this.turns.push({ role: 'user', text: this.counted(text) });
    while (this.size <= this.model.room && this.reminders <= REMINDERS) {
      const reply = await this.model.reply(this.turns, CODE_TOOLS);
      this.counted(JSON.stringify(reply));
      this.turns.push({ role: 'model', ...reply });
      if (reply.calls.length === 0) return reply.text;
      if (this.isSpent) this.reminders += 1;
      const results = [];
      for (const call of reply.calls)
        results.push({
          id: call.id,
          text: this.counted(this.isSpent ? texts.spent : await resultOf(this.project, call)),
        });
      this.turns.push({ role: 'tools', results });
      this.rounds += 1;
    }
    return undefined;
  }

  private get isSpent(): boolean {
    return this.rounds >= MOST_ROUNDS || this.size > this.model.room * READING_SHARE;
  }

  private counted(text: string): string {
    this.size += text.length;
    return text;
  }
}
