// When two new entries, one from each side, are one statement said in two ways.
import { hasDate } from '../base/dates';
import { indexBy } from '../base/grouping';
import { rememberingFor } from '../base/remembering';
import { wordsIn } from '../base/words';
import { EDITED, likeness, sharedWords } from './alignment';
import { dateOf, type Entry } from './entries';

const MARKS = /^[\s>]*(?:#+|[-*+]|\d+[.)])?\s+(?:\[[ xX~/-]\]\s)?/;
/** Long entries that are this alike were copied from one another. Short ones differ by their one word. */
const COPIED = { likeness: 0.85, words: 8 };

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

const plainWords = rememberingFor((entry: Entry) => wordsIn(bare(entry)));

/** What no two entries under one heading should have in common. */
export function subjectsOf(entry: Entry): string[] {
  const words = entry.kind === 'verbatim' ? '' : plainWords(entry).join(' ');
  return [...(words ? [words] : []), ...(hasOwnLabel(entry) ? [`${labelOf(entry)}:`] : [])];
}

const isOfAnotherDay = (a: Entry, b: Entry): boolean => dateOf(a) !== dateOf(b) && !!dateOf(a) && !!dateOf(b);

/** It has nearly all the words of the other, so it is that entry, moved or extended. */
export const repeats = (entry: Entry, other: Entry): boolean =>
  plainWords(other).length > 1 &&
  !isOfAnotherDay(entry, other) &&
  sharedWords(entry, other) >= other.words.length * COPIED.likeness;

/** In an archive, both sides hold old entries of one page, so a likeness is enough. */
export function hasRivals(ours: Entry[], theirs: Entry[], isArchive: boolean): boolean {
  const bySubject = indexBy(ours, subjectsOf);
  const areRivals = (a: Entry, b: Entry): boolean => {
    if (a.kind !== b.kind || a.signpost || isOfAnotherDay(a, b)) return false;
    const [short = '', long = ''] = [a, b]
      .map((entry) => `${plainWords(entry).join(' ')} `)
      .sort((x, y) => x.length - y.length);
    if (short.trim().includes(' ') && long.startsWith(short)) return true;
    const isLong = Math.min(a.words.length, b.words.length) >= COPIED.words;
    return isArchive ? likeness(a, b) >= EDITED : isLong && likeness(a, b) >= COPIED.likeness;
  };
  return theirs.some(
    (b) => subjectsOf(b).some((subject) => bySubject.has(subject)) || ours.some((a) => areRivals(a, b)),
  );
}
