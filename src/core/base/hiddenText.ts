import { hasLetter } from './names';
import type { Range } from './range';
import { onDemand } from './remembering';

/** A `stray` is too short to carry a message and changes no order: it comes with text pasted from the web. */
export type HiddenKind = 'direction' | 'encoded' | 'control' | 'stray';

/** Adjacent characters that a reader cannot see. */
export interface HiddenRun {
  range: Range;
  kind: HiddenKind;
}

const INVISIBLE = /(?:(?![\t\n\r\f])[\p{Cc}\p{Default_Ignorable_Code_Point}\uFFF9-\uFFFB]){1,10000}/gu;
/** The rest of a line, from its first character that is not plain. */
const FROM_BEYOND_ASCII = /[^\t\n\r -~][^\r\n]*/g;
const DIRECTION = /[\u202A-\u202E\u2066-\u2069]/;
const SELECTOR = /^[\uFE0E\uFE0F]{1,2}$/;
const TAG = /[\u{E0000}-\u{E007F}]/u;

type Pattern = Pick<RegExp, 'test'>;

/** Built on first use, since that takes milliseconds and few texts get so far. */
function anyOfScripts(names: string): Pattern {
  const classes = names.split(' ').map((name) => `\\p{Script_Extensions=${name}}`);
  const pattern = onDemand(() => new RegExp(`(?!\\p{Script_Extensions=Latin})[${classes.join('')}]`, 'u'));
  return { test: (text) => pattern().test(text) };
}

const RIGHT_TO_LEFT = anyOfScripts('Arabic Hebrew Syriac Thaana Nko Adlam');
const JOINING = anyOfScripts(
  'Arabic Hebrew Syriac Nko Devanagari Bengali Gurmukhi Gujarati Oriya Tamil Telugu Kannada Malayalam Sinhala Tibetan Mongolian Myanmar Khmer Thai Lao',
);

/** What a run may be, by the characters on its two sides. */
const ordinaryUses = onDemand((): { before?: Pattern; run: Pattern; after?: Pattern }[] => [
  // A few letters are emoji too.
  { before: /\p{Emoji}/u, run: SELECTOR },
  {
    before: /\p{Extended_Pictographic}|\p{Emoji_Modifier}/u,
    run: /^\uFE0F?\u200D$/,
    after: /\p{Extended_Pictographic}/u,
  },
  // The flag of a region: a country code and up to three more letters or digits.
  {
    before: /\u{1F3F4}/u,
    run: /^[\u{E0061}-\u{E007A}]{2}[\u{E0030}-\u{E0039}\u{E0061}-\u{E007A}]{1,3}\u{E007F}$/u,
  },
  {
    before: /[\p{Ideographic}\p{Sm}\p{Script=Mongolian}\p{Script=Myanmar}]/u,
    run: /^\p{Variation_Selector}$/u,
  },
  { before: JOINING, run: /^(?:\u034F|\u180E|[\u200B-\u200D]){1,2}$/ },
  { run: /^(?:\u200C|\u200D)$/, after: JOINING },
  { before: /\p{Script=Hangul}/u, run: /^[\u115F\u1160]$/ },
  // A byte order mark, also where two files were joined.
  { before: /^$/, run: /^\uFEFF$/ },
]);

function isOrdinary(line: string, run: string, at: number): boolean {
  const previous = [...line.slice(Math.max(0, at - 2), at)].at(-1) ?? '';
  // Emoji and keycaps. Their selector is often doubled, or left behind when the emoji is deleted.
  if (SELECTOR.test(run) && !hasLetter(previous)) return true;
  const [next = ''] = line.slice(at + run.length, at + run.length + 2);
  return ordinaryUses().some(
    (use) => use.run.test(run) && (use.before?.test(previous) ?? true) && (use.after?.test(next) ?? true),
  );
}

/** Right-to-left text needs marks, embeddings and isolates, but closes them and needs no override. */
function needsDirectionMarks(line: string): boolean {
  const count = (pattern: RegExp): number => line.match(pattern)?.length ?? 0;
  return (
    RIGHT_TO_LEFT.test(line.replaceAll('\u061C', '')) &&
    !/[\u202D\u202E]/.test(line) &&
    count(/[\u202A\u202B]/g) === count(/\u202C/g) &&
    count(/[\u2066-\u2068]/g) === count(/\u2069/g)
  );
}

function kindOf(run: string): HiddenKind {
  if (DIRECTION.test(run)) return 'direction';
  if (/\p{Cc}/u.test(run)) return 'control';
  const characters = [...run];
  const isOneRepeated = new Set(characters).size === 1 && !/\p{Variation_Selector}/u.test(run);
  return TAG.test(run) || characters.length > (isOneRepeated ? 7 : 2) ? 'encoded' : 'stray';
}

/** Strays between most letters of a phrase spell something, or keep a filter from reading it. */
function areWovenIn(line: string, strays: HiddenRun[]): boolean {
  const unexplained = strays.filter(({ range }) => line[range.start] !== '\u00AD');
  return unexplained.some(
    ({ range }, at) => (unexplained[at + 7]?.range.start ?? Infinity) - range.start <= 21,
  );
}

function runsInLine(line: string): HiddenRun[] {
  const found = [...line.matchAll(INVISIBLE)].filter((run) => !isOrdinary(line, run[0], run.index));
  if (found.length === 0) return [];
  const hasDirection = needsDirectionMarks(line);
  const runs = found
    .filter(([run]) => !(hasDirection && /^[\u061C\u200E\u200F\u202A-\u202C\u2066-\u2069]{1,3}$/.test(run)))
    .map(({ 0: run, index }) => ({ range: { start: index, end: index + run.length }, kind: kindOf(run) }));
  const strays = runs.filter(({ kind }) => kind === 'stray');
  if (areWovenIn(line, strays)) for (const stray of strays) stray.kind = 'encoded';
  return runs;
}

/** The invisible characters that no script, emoji or encoding accounts for, in the order of the text. */
export function findHiddenCharacters(text: string): HiddenRun[] {
  return [...text.matchAll(FROM_BEYOND_ASCII)].flatMap(({ 0: rest, index }) => {
    if (rest.search(INVISIBLE) < 0) return [];
    let offset = index;
    while (offset > 0 && !'\r\n'.includes(text.charAt(offset - 1))) offset -= 1;
    return runsInLine(text.slice(offset, index + rest.length)).map(({ range, kind }) => ({
      range: { start: offset + range.start, end: offset + range.end },
      kind,
    }));
  });
}
