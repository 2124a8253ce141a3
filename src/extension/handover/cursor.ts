import { commands, env, l10n } from 'vscode';
import type { Route } from './route';

const OPEN_CHAT = 'workbench.action.chat.open';
/** Only Cursor has it. It asks the user to confirm first, so it is the second choice. */
const PREFILL = 'deeplink.prompt.prefill';

/** Cursor documents neither command, so each is looked for when it is needed. */
async function chatCommand(): Promise<string | undefined> {
  const known = await commands.getCommands(true);
  return [...(env.uriScheme === 'cursor' ? [OPEN_CHAT] : []), PREFILL].find((id) => known.includes(id));
}

export const cursor: Route = {
  id: 'cursor',
  label: 'Cursor',
  detail: l10n.t('Puts the request into a new chat, for you to send.'),
  // Cursor limits the length of its prompt links, and these commands may share that limit.
  room: 8000,
  isAvailable: async () => (await chatCommand()) !== undefined,
  async send({ brief }) {
    if ((await chatCommand()) === OPEN_CHAT) {
      await commands.executeCommand(OPEN_CHAT, { query: brief, isPartialQuery: true });
    } else await commands.executeCommand(PREFILL, { text: brief });
    // Cursor can refuse a text without failing.
    await env.clipboard.writeText(brief);
    const sent = l10n.t("Send the request in Cursor's chat. If it is not there, paste it: it is copied too.");
    return { kind: 'sent', sentences: [sent], usersPart: l10n.t("Send the request in Cursor's chat") };
  },
};
