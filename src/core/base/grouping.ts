/** Files each item under each of its keys. */
export function indexBy<T>(items: Iterable<T>, keysOf: (item: T) => string | string[]): Map<string, T[]> {
  const index = new Map<string, T[]>();
  for (const item of items) {
    const keys = keysOf(item);
    for (const key of typeof keys === 'string' ? [keys] : keys) {
      const group = index.get(key);
      if (group) group.push(item);
      else index.set(key, [item]);
    }
  }
  return index;
}

/** Reads a word list that is written as one string, split at white space. */
export function wordSet(words: string): Set<string> {
  return new Set(words.trim().split(/\s+/));
}

/** By code point, which is the same in every locale and loads no collation tables. */
export const compareText = (a: string, b: string): number => Number(a > b) - Number(a < b);
