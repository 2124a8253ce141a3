import { env, l10n } from 'vscode';
import type { Route } from './route';

export const PASTING = l10n.t("Paste the request into your agent's chat");

export const clipboard: Route = {
  id: 'clipboard',
  label: l10n.t('Clipboard'),
  detail: l10n.t('Copies the request, to paste into any agent.'),
  isAvailable: () => true,
  async send({ brief }) {
    await env.clipboard.writeText(brief);
    const copied = l10n.t("Copied the request. Paste it into your agent's chat.");
    return { kind: 'sent', sentences: [copied], usersPart: PASTING };
  },
};
