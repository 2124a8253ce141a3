import { env, l10n } from 'vscode';
import type { Route } from './route';

export const clipboard: Route = {
  id: 'clipboard',
  label: l10n.t('Clipboard'),
  detail: l10n.t('Copies the brief, to paste into any agent.'),
  isAvailable: () => true,
  async send({ brief }) {
    await env.clipboard.writeText(brief);
    return { kind: 'sent', sentences: [l10n.t("Copied the brief. Paste it into your agent's chat.")] };
  },
};
