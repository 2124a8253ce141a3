import { inEnglish, UserError, type Message } from '../../core/base/message';
import { withoutSecrets } from '../../core/base/secrets/mask';

/** English until activation puts the editor's own in its place, so that views can be drawn without an editor. */
export const l10n = {
  language: 'en',
  t: (template: string, ...args: (string | number)[]): string => inEnglish({ template, args }),
};

/** Without its remedies, for which `buttonsFor` has the buttons. */
export function translate({ template, args }: Message): string {
  if (template === '') return '';
  return l10n.t(template, ...args.map((arg) => (typeof arg === 'object' ? translate(arg) : arg))).trimEnd();
}

export function explain(error: unknown): string {
  if (error instanceof UserError) return translate(error.reason);
  return withoutSecrets(error instanceof Error ? error.message : String(error));
}

/** With a closing full stop, so that another sentence can follow. */
export function explainAsSentence(error: unknown): string {
  return explain(error).replace(/[^.!?。]$/, '$&.');
}

/** A stack trace only helps with a failure that the user cannot act on. */
export function forLog(error: unknown): string {
  const stack = error instanceof Error && !(error instanceof UserError) && error.stack;
  return stack ? withoutSecrets(stack) : explain(error);
}

/** A notification makes a link of `[text](command:…)`, and file names and bank text end up in them. It masks secrets too. */
export function withoutLinks(text: string): string {
  return withoutSecrets(text).replaceAll('](', ']\u200b(');
}

/** A quick pick makes an icon of `$(name)`. It masks secrets too. */
export function withoutIcons(text: string): string {
  return withoutSecrets(text).replaceAll('$(', '$\u200b(');
}
