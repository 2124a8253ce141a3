// Which entry of the common ancestor each entry of one side is.
import { diffArrays } from 'diff';
import { indexBy } from '../base/grouping';
import type { Entry } from './entries';

/** Two entries that share this much of their words are one, edited. */
export const EDITED = 0.6;

/** Past these, a stretch counts as rewritten whole, which can only leave more in conflict. */
const LIMIT = { edits: 2000, comparisons: 40_000 };

type Pair = [base: Entry, side: Entry];

type Worded = Pick<Entry, 'words'>;

export function sharedWords(a: Worded, b: Worded): number {
  const left = new Map<string, number>();
  for (const word of a.words) left.set(word, (left.get(word) ?? 0) + 1);
  return b.words.filter((word) => {
    const count = left.get(word) ?? 0;
    left.set(word, count - 1);
    return count > 0;
  }).length;
}

export const likeness = (a: Worded, b: Worded): number =>
  (2 * sharedWords(a, b)) / (a.words.length + b.words.length || 1);

/** The longest run of equal entries that both lists have in the same order. */
export function equalPairs(a: Entry[], b: Entry[]): Pair[] {
  const keysOf = (entries: Entry[]): string[] => entries.map(({ key }) => key);
  const parts = diffArrays(keysOf(a), keysOf(b), { maxEditLength: LIMIT.edits }) ?? [];
  const pairs: Pair[] = [];
  let [left, right] = [0, 0];
  for (const { added, removed, count } of parts) {
    if (!added && !removed) for (let at = 0; at < count; at += 1) pairs.push([a[left + at]!, b[right + at]!]);
    if (!added) left += count;
    if (!removed) right += count;
  }
  return pairs;
}

/** These go first, since "### Changes" under a new entry of a log is not the one under the old entry. */
function uniquePairs(a: Entry[], b: Entry[]): Pair[] {
  const byKey = [a, b].map((entries) => indexBy(entries, ({ key }) => key));
  const isUnique = ({ key }: Entry): boolean => byKey.every((index) => index.get(key)?.length === 1);
  return equalPairs(a.filter(isUnique), b.filter(isUnique));
}

/** The pairing, in order, with the most likeness. */
function editedPairs(a: Entry[], b: Entry[]): Pair[] {
  if (a.length * b.length > LIMIT.comparisons) return [];
  type Chain = { score: number; pair?: Pair; before?: Chain };
  const none: Chain = { score: 0 };
  let above: Chain[] = [];
  for (const old of a) {
    const row: Chain[] = [];
    b.forEach((entry, at) => {
      const score = old.kind === entry.kind && old.rank === entry.rank ? likeness(old, entry) : 0;
      const before = above[at - 1] ?? none;
      const chains = [above[at] ?? none, row[at - 1] ?? none];
      if (score >= EDITED) chains.push({ score: before.score + score, pair: [old, entry], before });
      row.push(chains.reduce((best, chain) => (chain.score > best.score ? chain : best)));
    });
    above = row;
  }
  const pairs: Pair[] = [];
  for (let chain = above.at(-1); chain?.pair; chain = chain.before) pairs.unshift(chain.pair);
  return pairs;
}

/** The stretches of two lists before each pair, and after the last. */
export function stretchesOf(
  a: Entry[],
  b: Entry[],
  pairs: Pair[],
): { a: Entry[]; b: Entry[]; pair?: Pair }[] {
  let [left, right] = [0, 0];
  return [...pairs, undefined].map((pair) => {
    const [endA, endB] = pair ? [a.indexOf(pair[0], left), b.indexOf(pair[1], right)] : [a.length, b.length];
    const stretch = { a: a.slice(left, endA), b: b.slice(right, endB), pair };
    [left, right] = [endA + 1, endB + 1];
    return stretch;
  });
}

function pairsOf(base: Entry[], side: Entry[], [find, ...finer]: (typeof equalPairs)[]): Pair[] {
  if (!find || base.length === 0 || side.length === 0) return [];
  return stretchesOf(base, side, find(base, side)).flatMap(({ a, b, pair }) => [
    ...pairsOf(a, b, finer),
    ...(pair ? [pair] : []),
  ]);
}

/** What one side did to the ancestor. */
export interface Alignment {
  entries: Entry[];
  /** The side's entry for each of the ancestor's that it kept or edited, and the other way round. */
  kept: Map<Entry, Entry>;
  origins: Map<Entry, Entry>;
  /** The ancestor's entries in whose place it wrote something else. */
  rewritten: Set<Entry>;
  /** For each new entry, how many of the ancestor's are above it. A half means that it takes the place of the next. */
  places: Map<Entry, number>;
}

export function align(base: Entry[], entries: Entry[]): Alignment {
  const pairs = pairsOf(base, entries, [uniquePairs, uniquePairs, equalPairs, editedPairs]);
  const [rewritten, places] = [new Set<Entry>(), new Map<Entry, number>()];
  let above = 0;
  for (const { a: gone, b: added } of stretchesOf(base, entries, pairs)) {
    // A signpost stands where text has moved out, and says nothing in its stead.
    if (added.some(({ signpost }) => !signpost)) for (const entry of gone) rewritten.add(entry);
    for (const entry of added) places.set(entry, above + (gone.length > 0 ? 0.5 : 0));
    above += gone.length + 1;
  }
  const origins = new Map(pairs.map(([old, entry]) => [entry, old]));
  return { entries, kept: new Map(pairs), origins, rewritten, places };
}
