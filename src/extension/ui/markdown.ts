// The project's words in a hover, where they must stay words.
import { withoutHiddenText } from '../../core/base/quoting/markdownLine';
import { withoutSecrets } from '../../core/base/secrets/mask';
import { l10n } from './wording';

const shown = (text: string): string => withoutHiddenText(withoutSecrets(text));

/** `appendText` would also make each space a hard one, and a hover could then not wrap. */
export const asPlainText = (text: string): string => shown(text).replace(/[!-/:-@[-`{-~]/g, '\\$&');

export function asCodeSpan(text: string): string {
  const code = shown(text);
  const longest = Math.max(0, ...(code.match(/`+/g) ?? []).map(({ length }) => length));
  const ticks = '`'.repeat(longest + 1);
  return `${ticks} ${code} ${ticks}`;
}

export const linkTo = (uri: string, label = l10n.t('Open')): string =>
  `[${asPlainText(label)}](${uri.replace(/[()]/g, (mark) => `%${mark.charCodeAt(0).toString(16)}`)})`;
