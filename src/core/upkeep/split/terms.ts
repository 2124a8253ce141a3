import { wordsOfName } from '../../base/names';
import { isUnspaced } from '../../language/lexicon';

const STEM_LENGTH = 6;

/** Words by their first letters, so that forms of one word meet. Japanese and Chinese go by pairs of characters. */
export function termsOf(text: string): string[] {
  return wordsOfName(text.replace(/[\u3040-\u9fff]+/g, ' $& ')).flatMap((word) => {
    if (isUnspaced(word)) return Array.from(word.slice(1), (_, at) => word.slice(at, at + 2));
    return word.length < 2 || /^\d+$/.test(word) ? [] : word.replace(/(?<=...)s$/, '').slice(0, STEM_LENGTH);
  });
}

/** How well a term tells one of these texts from the rest: 1 if one alone has it, and near 0 if all do. */
export function rarityAmong(texts: string[]): (term: string) => number {
  const counts = new Map<string, number>();
  for (const text of texts)
    for (const term of new Set(termsOf(text))) counts.set(term, (counts.get(term) ?? 0) + 1);
  const all = texts.length + 1;
  return (term) => Math.log(all / (counts.get(term) ?? 1)) / Math.log(Math.max(2, all));
}

export type Profile = Map<string, number>;

export function profileOf(text: string, rarity: (term: string) => number): Profile {
  const counts: Profile = new Map();
  for (const term of termsOf(text)) counts.set(term, (counts.get(term) ?? 0) + 1);
  const weights = [...counts].map(([term, count]) => [term, (1 + Math.log(count)) * rarity(term)] as const);
  const length = Math.sqrt(weights.reduce((sum, [, weight]) => sum + weight ** 2, 0)) || 1;
  return new Map(weights.map(([term, weight]) => [term, weight / length]));
}

/** From 0 for texts that share no term to 1 for equal ones. */
export function likeness(one: Profile, other: Profile): number {
  if (other.size < one.size) return likeness(other, one);
  let sum = 0;
  for (const [term, weight] of one) sum += weight * (other.get(term) ?? 0);
  return sum;
}
