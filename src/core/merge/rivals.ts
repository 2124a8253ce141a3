// When two new entries, one from each side, are one statement said in two ways.
import { hasDate } from '../base/dates';
import { rememberingFor } from '../base/remembering';
import { countWords, wordsIn } from '../base/words';
import { EDITED, likeness, sharedWords } from './alignment';
import { dateOf, type Entry } from './entries';

const MARKS = /^[\s>]*(?:#+|[-*+]|\d+[.)])?\s+(?:\[[ xX~/-]\]\s)?/;
/** Long entries that are this alike were copied from one another. Short ones differ by their one word. */
const COPIED = { likeness: 0.85, words: 8 };
const OPENING_WORDS = 4;

const bare = rememberingFor(({ wording }: Entry) => ` ${wording}`.replace(MARKS, ''));

/** The field, first cell or words before a colon that the entry gives a value for. */
const labelOf = rememberingFor((entry: Entry): string => {
  const text = bare(entry);
  if (entry.kind === 'verbatim' || entry.signpost) return '';
  const pattern = entry.kind === 'row' ? /^\|?([^|]*)\|/ : /^([^:：\n]{1,60})(?::[*_]*\s|：)\s*\S/;
  const label = pattern.exec(text)?.[1] ?? '';
  return hasDate(label) ? '' : wordsIn(label).join(' ');
});

/** A label that recurs in its list, such as "Fixed:", sorts entries and names no one thing. */
const hasOwnLabel = rememberingFor((entry: Entry): boolean => {
  const label = labelOf(entry);
  if (!label) return false;
  for (const way of ['previous', 'next'] as const)
    for (let near = entry[way]; near && near.rank >= entry.rank; near = near[way])
      if (near.parent === entry.parent && labelOf(near) === label) return false;
  return true;
});

/** Without the marks of a list or task. */
export const plainWords = rememberingFor((entry: Entry) => wordsIn(bare(entry)));

/** A short line recurs by chance, as a status with its date does. */
export const isLong = rememberingFor(
  ({ words }: Entry) => countWords(words.filter((word) => /\D/.test(word))) >= COPIED.words,
);

const isOfAnotherDay = (a: Entry, b: Entry): boolean => dateOf(a) !== dateOf(b) && !!dateOf(a) && !!dateOf(b);

/** It has nearly all the words of the other, so it is that entry, moved or extended. */
export const repeats = (entry: Entry, other: Entry): boolean =>
  entry.wording === other.wording ||
  (other.words.length > 1 &&
    !isOfAnotherDay(entry, other) &&
    sharedWords(entry, other) >= other.words.length * COPIED.likeness);

/** In an archive, both sides hold old entries of one page, so a likeness is enough. */
export function areRivals(a: Entry, b: Entry, isArchive = false): boolean {
  if (a.signpost || b.signpost) return a.key === b.key;
  if (hasOwnLabel(a) && hasOwnLabel(b) && labelOf(a) === labelOf(b)) return true;
  if (a.kind !== b.kind || isOfAnotherDay(a, b)) return false;
  const [first, second] = [plainWords(a), plainWords(b)];
  const [short, long] = first.length < second.length ? [first, second] : [second, first];
  const opensAlike = short.every((word, at) => word === long[at]);
  if (opensAlike && short.length > (short.length === long.length ? 0 : 1)) return true;
  // Two paragraphs or headings that start alike are about one thing. In a list, that may be the log's form.
  const isProse = a.kind === 'prose' && isLong(a) && isLong(b) && !dateOf(a);
  const parting = a.words.findIndex((word, at) => word !== b.words[at]);
  const startsAlike = countWords(parting < 0 ? a.words : a.words.slice(0, parting)) >= OPENING_WORDS;
  if (startsAlike && (isProse || a.kind === 'heading')) return true;
  return isArchive || isProse
    ? likeness(a, b) >= EDITED
    : isLong(a) && isLong(b) && likeness(a, b) >= COPIED.likeness;
}
