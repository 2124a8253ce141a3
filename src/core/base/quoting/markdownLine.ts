import { mayHoldSecret } from '../secrets/possibleSecrets';

/** One line without the characters that a reader cannot see. */
export function withoutHiddenText(text: string): string {
  return text
    .replace(/\uFEFF/g, '')
    .replace(/\s+/g, ' ')
    .replace(/[\p{C}\p{Default_Ignorable_Code_Point}\uFFFD]/gu, '')
    .replace(/ +/g, ' ')
    .trim();
}

/**
 * Text from the project as one line of Markdown that holds no HTML, link or block of its own.
 * Undefined when it is empty or unfit for a bank.
 */
export function asMarkdownLine(source: string): string | undefined {
  const text = withoutHiddenText(withoutHiddenText(source).replace(/<!--.*?(?:-->|$)/g, ''));
  if (!/\p{L}/u.test(text) || /<!--|-->/.test(text) || mayHoldSecret(text)) return undefined;
  return text
    .replace(/!?\[([^[\]]*)\]\([^()]*\)/g, '$1')
    .replace(/(?<!`)(`+)[^`]+\1(?!`)|[\\<`]|\](?=[(:[])/g, (found, span?: string) =>
      span ? found : `\\${found}`,
    )
    .replace(/^(?:[#>|=~+-]|\*(?=\s)|\[(?=.\]))/, '\\$&')
    .replace(/^(\d+)([.)] )/, '$1\\$2');
}

/** Whether a name from the project can go into a code span as it is. */
export function isPlainName(name: string): boolean {
  return name.length <= 80 && name === withoutHiddenText(name) && !/[`<>]/.test(name) && !mayHoldSecret(name);
}

export function code(name: string): string {
  return `\`${name}\``;
}
