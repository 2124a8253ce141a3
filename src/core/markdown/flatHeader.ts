// Most front matter is a few plain `key: value` lines, and loading the YAML parser takes a hundred times as long as reading those.

/** Beyond ASCII, but no space, line break or control character. */
const WIDE = '\\u00a1-\\u167f\\u2010-\\u2027\\u2100-\\u2fff\\u3001-\\ud7ff\\uff01-\\uffef';

/** Text that means nothing to YAML: as it stands, or between quotes. */
const PLAIN = `[A-Za-z\\d${WIDE}](?:[!"$-9;-~${WIDE}]|:(?=[!-~])| (?![ #]))*`;
const QUOTED = `"[ !#-[\\]-~${WIDE}]*"|'[ -&(-~${WIDE}]*'`;
const LIST_WORD = '[A-Za-z\\d][\\w./-]*';
const ITEM = `(?:${QUOTED}|${LIST_WORD})`;
const LIST = `\\[(?:${ITEM}(?:, *${ITEM})*)?\\]`;
const COMMENT = ` +#[ -~${WIDE}]*`;

const LINE = new RegExp(`^([A-Za-z][\\w-]{0,99}):(?: +(?:(${PLAIN}|${QUOTED})|(${LIST}))(?:${COMMENT})?)?$`);
const ITEMS = new RegExp(ITEM, 'g');

const unquoted = (value: string): string => (/^["']/.test(value) ? value.slice(1, -1) : value);

/** What the YAML parser would make of these lines, each ended by LF. Undefined if it has to be asked. */
export function flatHeaderOf(header: string): Record<string, string | string[]> | undefined {
  const data: Record<string, string | string[]> = {};
  for (const line of header.split('\n').filter((line) => line !== '')) {
    const [, key, value = '', list] = LINE.exec(line.replace(/(?<! ) +$/, '')) ?? [];
    if (!key || key in data) return undefined;
    data[key] = list ? (list.match(ITEMS) ?? []).map(unquoted) : unquoted(value);
  }
  return data;
}
