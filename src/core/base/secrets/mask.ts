// The one mask for all output. A value that was recognised by its context, such as a table's column, is remembered for
// as long as the process lives, so that it is also masked where a line or a word is quoted without that context.
import { applyEdits, type TextEdit } from '../edits';
import type { Range } from '../range';
import { onDemand } from '../remembering';
import { findSecrets } from './secrets';
import { looksGenerated } from './values';

const MOST_REMEMBERED = 5000;
const SHORTEST = 6;
const WORD = new RegExp(`[A-Za-z\\d]{${SHORTEST},}`, 'g');
/** Unicode classes load slowly. */
const unseen = onDemand(
  () => new RegExp('(?![\\t\\n\\r])[\\p{C}\\p{Default_Ignorable_Code_Point}\\uFFFD]', 'gu'),
);

/** Each value with its letters and digits in lower case, the most recent last. */
const remembered = new Map<string, string>();

let version = 0;

/** Changes when a new value is remembered. */
export const maskVersion = (): number => version;

/** The secrets that show once the invisible characters are gone, at their places in the text as it is. */
function disguisedSecrets(text: string): Range[] {
  if (!/[^\t\n\r -~]/.test(text)) return [];
  const visible = text.replace(unseen(), '');
  if (visible === text) return [];
  const places: number[] = [];
  const gaps = new Map([...text.matchAll(unseen())].map(({ index, 0: gap }) => [index, gap.length]));
  for (let at = 0; at < text.length; at += gaps.get(at) ?? 1) if (!gaps.has(at)) places.push(at);
  return findSecrets(visible).map(({ range }) => ({
    start: places[range.start] ?? 0,
    end: (places[range.end - 1] ?? text.length) + 1,
  }));
}

const recognisedIn = (text: string): Range[] => [
  ...findSecrets(text).map(({ range }) => range),
  ...disguisedSecrets(text),
];

/** For a whole file, before any part of it is quoted. */
export function rememberSecretsIn(text: string): void {
  const values = recognisedIn(text).flatMap(({ start, end }) =>
    text.slice(start, end).split(/\s*(?:\n|\\n)[\s>]*/),
  );
  // Masking an everyday word wherever it stands would give it away.
  for (const value of values.filter(
    (each) => each.length >= SHORTEST && !/^-----|^[A-Z]?[a-z]+$/.test(each),
  )) {
    if (!remembered.delete(value)) version += 1;
    remembered.set(value, value.replace(/[^A-Za-z\d]/g, '').toLowerCase());
  }
  for (const value of remembered.keys()) {
    if (remembered.size <= MOST_REMEMBERED) break;
    remembered.delete(value);
  }
}

/** Whole values, and what is left of one that was cut short, put in lower case or stripped of its marks. */
function rememberedIn(text: string): Range[] {
  if (remembered.size === 0) return [];
  const ranges: Range[] = [];
  for (const value of remembered.keys())
    for (let at = text.indexOf(value); at >= 0; at = text.indexOf(value, at + value.length))
      ranges.push({ start: at, end: at + value.length });
  const plainValues = [...remembered.values()];
  for (const { 0: word, index } of text.matchAll(WORD)) {
    const isTelling = /\d[a-z]/i.test(word) || looksGenerated(word);
    if (isTelling && plainValues.some((value) => value.includes(word.toLowerCase())))
      ranges.push({ start: index, end: index + word.length });
  }
  return ranges;
}

/** All else stays as it is, line breaks and invisible characters too, so that what a model quotes is found in the file. */
export function withoutSecrets(text: string): string {
  if (text.length < SHORTEST) return text;
  const masks: Range[] = [];
  for (const range of [...recognisedIn(text), ...rememberedIn(text)].sort((a, b) => a.start - b.start)) {
    const last = masks.at(-1);
    if (last && range.start < last.end) last.end = Math.max(last.end, range.end);
    else masks.push({ ...range });
  }
  return applyEdits(
    text,
    masks.map((range): TextEdit => ({
      ...range,
      text: `[secret]${text.slice(range.start, range.end).replace(/[^\r\n]/g, '')}`,
    })),
  );
}

export const holdsSecret = (text: string): boolean => withoutSecrets(text) !== text;

/** Only the remembered ones, which costs nothing where there are none. */
export const repeatsSecret = (text: string): boolean => rememberedIn(text).length > 0;
