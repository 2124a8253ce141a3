import { commands, extensions, l10n } from 'vscode';
import type { Route } from './route';

export const copilot: Route = {
  id: 'copilot',
  label: 'Copilot Chat',
  detail: l10n.t('Puts the request into the chat box, for you to send.'),
  // The editor has the chat command even where nothing would answer.
  isAvailable: () => extensions.getExtension('GitHub.copilot-chat') !== undefined,
  async send({ brief }) {
    // Without `isPartialQuery` the text is submitted. No mode is set, since a switch can clear the chat.
    await commands.executeCommand('workbench.action.chat.open', { query: brief, isPartialQuery: true });
    const sent = l10n.t(
      'The request is in Copilot Chat. Send it in Agent mode, so that it can read and write files.',
    );
    return {
      kind: 'sent',
      sentences: [sent],
      usersPart: l10n.t('Send the request in Copilot Chat, in Agent mode'),
    };
  },
};
