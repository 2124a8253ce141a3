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

export type Profile = Map<string, number>;

export function countsOf(terms: Iterable<string>): Profile {
  const counts: Profile = new Map();
  for (const term of terms) counts.set(term, (counts.get(term) ?? 0) + 1);
  return counts;
}

/** How the terms are spread over a bank. */
export interface Usage {
  /** 1 for a term that one section alone has, and near 0 if all do. */
  rarityOf: (term: string) => number;
  countOf: (term: string) => number;
}

export function usageIn(sections: string[]): Usage {
  const terms = sections.map(termsOf);
  const [counts, holders] = [countsOf(terms.flat()), countsOf(terms.flatMap((own) => [...new Set(own)]))];
  const all = sections.length + 1;
  return {
    rarityOf: (term) => Math.log(all / (holders.get(term) ?? 1)) / Math.log(Math.max(2, all)),
    countOf: (term) => counts.get(term) ?? 1,
  };
}

export function profileOf(text: string, { rarityOf }: Usage): Profile {
  const counts = countsOf(termsOf(text));
  const weights = [...counts].map(([term, count]) => [term, (1 + Math.log(count)) * rarityOf(term)] as const);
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
