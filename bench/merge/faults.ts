// What makes a settled merge wrong. These checks share no code with the driver: they count lines, and ask the page parser.
import { ancestorsOf, isBoldLine } from '../../src/core/markdown/outline';
import { parseDocument } from '../../src/core/markdown/parse';
import type { Case } from './cases';

/** Where a result agrees with what the authors committed, it is right whatever a count suggests. */
type Texts = Pick<Case, 'base' | 'ours' | 'theirs'> & Partial<Case>;

/** Without the number of a list item, which may be counted anew. */
const plain = (line: string): string =>
  line
    .replace(/^\uFEFF/, '')
    .replace(/^(\s*)\d+([.)]\s)/, '$1#$2')
    .trimEnd();
const linesOf = (text: string): string[] =>
  text
    .split('\n')
    .map(plain)
    .filter((line) => /[^\s*_|:-]/.test(line));

function countsOf(items: string[]): (item: string) => number {
  const counts = new Map<string, number>();
  for (const item of items) counts.set(item, (counts.get(item) ?? 0) + 1);
  return (item) => counts.get(item) ?? 0;
}

/** Each block with its kind, and the nearest heading, item or header that it stands under. */
function placesOf(text: string): Map<string, string[]> {
  const places = new Map<string, string[]>();
  for (const block of parseDocument(text).blocks) {
    const parent = ancestorsOf(block).find(
      (above) => (above.kind !== 'paragraph' || isBoldLine(above)) && !above.isTitle,
    );
    const name = block.text.replace(/\s+/g, ' ').trim();
    places.set(name, [...(places.get(name) ?? []), `${block.kind} under ${parent?.text.trim()}`]);
  }
  return places;
}

function countingFaults({ base, ours, theirs, committed }: Texts, result: string): string[] {
  const all = [base, ours, theirs, result].map(linesOf);
  const counts = all.map(countsOf);
  const wanted = committed ? countsOf(linesOf(committed)) : undefined;
  return [...new Set(all.flat())].flatMap((line) => {
    const [old, a, b, now] = counts.map((count) => count(line)) as [number, number, number, number];
    const [changeA, changeB] = [a - old, b - old];
    const sum = old + changeA + changeB;
    // Where both added or both removed it, that may be one change or two.
    const once = changeA * changeB > 0 ? (changeA > 0 ? Math.max(a, b) : Math.min(a, b)) : sum;
    if (now > 0 && now === wanted?.(line)) return [];
    if (now < Math.min(sum, once)) return [`line lost: ${line}`];
    return now > Math.max(sum, once) ? [`line brought back, doubled or made up: ${line}`] : [];
  });
}

function orderFaults(texts: Texts, result: string): string[] {
  const merged = linesOf(result);
  const [inResult, inBase] = [countsOf(merged), countsOf(linesOf(texts.base))];
  return [texts.ours, texts.theirs].flatMap((side) => {
    const count = countsOf(linesOf(side));
    const added = linesOf(side).filter((line) => count(line) === 1 && inResult(line) === 1 && !inBase(line));
    return added.flatMap((line, at) =>
      at > 0 && merged.indexOf(line) < merged.indexOf(added[at - 1]!) ? [`out of order: ${line}`] : [],
    );
  });
}

function placeFaults(texts: Texts, result: string): string[] {
  const [base, ours, theirs, merged] = [texts.base, texts.ours, texts.theirs, result].map(placesOf);
  const committed = placesOf(texts.committed ?? '');
  return [...merged!].flatMap(([name, places]) => {
    const written = [...(ours!.get(name) ?? []), ...(theirs!.get(name) ?? [])];
    const isNew = !base!.has(name) && written.length > 0;
    written.push(...(committed.get(name) ?? []));
    return isNew && places.some((place) => !written.includes(place)) ? [`misplaced: ${name}`] : [];
  });
}

/** A pair's later commit is the right answer, but for the order of what both added in one place. */
function answerFaults(committed: string, result: string): string[] {
  const [wanted, merged] = [linesOf(committed), linesOf(result)];
  const [a, b] = [countsOf(wanted), countsOf(merged)];
  return [...new Set([...wanted, ...merged])].flatMap((line) =>
    a(line) === b(line) ? [] : [`not as committed (${b(line)} for ${a(line)}): ${line}`],
  );
}

const endsInFence = (text: string): boolean => parseDocument(text).unclosedFenceAt !== undefined;

export function faultsOf(each: Texts, result: string): string[] {
  return [
    ...countingFaults(each, result),
    ...orderFaults(each, result),
    ...placeFaults(each, result),
    ...(endsInFence(result) && ![each.ours, each.theirs].some(endsInFence) ? ['a fence is left open'] : []),
    ...(each.source === 'pair' ? answerFaults(each.committed ?? '', result) : []),
  ];
}

/** Even a merge that is left in conflict must hold every line that a side added. */
export function lostLines({ base, ours, theirs }: Texts, result: string): string[] {
  const [old, merged] = [new Set(linesOf(base)), new Set(linesOf(result))];
  return [ours, theirs]
    .flatMap(linesOf)
    .flatMap((line) => (old.has(line) || merged.has(line) ? [] : [`line lost: ${line}`]));
}
