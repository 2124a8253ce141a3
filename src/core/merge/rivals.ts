// When two new entries, one from each side, are one statement said in two ways.
import { findDate, hasDate } from '../base/dates';
import { rememberingFor } from '../base/remembering';
import { countWords, wordsIn } from '../base/words';
import { EDITED, likeness, sharedWords } from './alignment';
import { dateOf, type Entry } from './entries';

const MARKS = /^[\s>]*(?:#+|[-*+]|\d+[.)])?\s+(?:\[[ xX~/-]\]\s)?/;
/** Long entries that are this alike were copied from one another. Short ones differ by their one word. */
const COPIED = { likeness: 0.75, words: 8 };
const NEARLY_ALL = 0.85;
const OPENING_WORDS = 4;
/** Two entries that share this much with one that is gone both took its place. */
const REWORDED = 0.5;
/** A count, version or date. In `#12`, `T-12` and `T12`, the number is a name. */
const FIGURE = /(?<![a-z\d#.]|[a-z\d]-)v?\d+(?:[.,:/-]\d+)*/gi;

const bare = rememberingFor(({ wording }: Entry) => ` ${wording}`.replace(MARKS, ''));

/** The field, first cell or words before a colon that the entry gives a value for. */
const labelOf = rememberingFor((entry: Entry): string => {
  const text = bare(entry);
  if ((entry.kind === 'verbatim' && /\n./.test(text)) || entry.signpost) return '';
  const pattern = entry.kind === 'row' ? /^\|?([^|]*)\|/ : /^([^:：\n]{1,60})(?::[*_]*\s|：)\s*\S/;
  const label = pattern.exec(text)?.[1] ?? '';
  return hasDate(label) ? '' : wordsIn(label).join(' ');
});

/** The words around its figures. A heading, or an entry that opens with its date, is named by them and has none. */
const frameOf = rememberingFor((entry: Entry): string => {
  const text = bare(entry);
  const date = findDate(text);
  const isLogged = date !== undefined && wordsIn(text.slice(0, date.start)).length === 0;
  const words = wordsIn(text.replace(FIGURE, '0'));
  return entry.kind === 'heading' || isLogged || !words.includes('0') ? '' : words.join(' ');
});

/** What a remark in parentheses is about. In a heading, or with a date, the remark tells two entries apart. */
const remarkedOf = rememberingFor((entry: Entry): string => {
  const [, words = ''] = /^([^(\n]*)\s\(.*\)\W*$/.exec(bare(entry)) ?? [];
  return entry.kind === 'heading' || dateOf(entry) ? '' : wordsIn(words).join(' ');
});

/** A subject that recurs in its list, such as "Fixed:", sorts entries and names no one thing. */
const subjectsOf = [labelOf, frameOf, remarkedOf].map((read) =>
  rememberingFor((entry: Entry): string => {
    const subject = read(entry);
    if (!subject) return '';
    for (const way of ['previous', 'next'] as const)
      for (let near = entry[way]; near && near.rank >= entry.rank; near = near[way])
        if (near.parent === entry.parent && read(near) === subject) return '';
    return subject;
  }),
);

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
    sharedWords(entry, other) >= other.words.length * NEARLY_ALL);

/** It may be what became of the other, as when a step moves to the finished ones. */
export function rewords(entry: Entry, old: Entry): boolean {
  const [now, before] = [{ words: plainWords(entry) }, { words: plainWords(old) }];
  return entry.kind === old.kind && !isOfAnotherDay(entry, old) && likeness(now, before) >= REWORDED;
}

/** In an archive, both sides hold old entries of one page, so a likeness is enough. */
export function areRivals(a: Entry, b: Entry, isArchive = false): boolean {
  if (a.signpost || b.signpost) return a.key === b.key;
  if (subjectsOf.some((subjectOf) => subjectOf(a) && subjectOf(a) === subjectOf(b))) return true;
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
