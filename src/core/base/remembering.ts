const REMEMBERED_CHARACTERS = 500_000;
const ENTRY_COST = 50;

/** Remembers the results by argument, and starts afresh once it holds a few megabytes. */
export function remembering<T>(work: (text: string) => T): (text: string) => T {
  const results = new Map<string, T>();
  let characters = 0;
  return (text) => {
    const known = results.get(text);
    if (known !== undefined) return known;
    characters += text.length + ENTRY_COST;
    if (characters > REMEMBERED_CHARACTERS) {
      results.clear();
      characters = 0;
    }
    // A slice would keep the whole page that it came from in memory.
    const copy = ` ${text}`.slice(1);
    const result = work(copy);
    results.set(copy, result);
    return result;
  };
}

/** Remembers the result for each object, for as long as that lives. */
export function rememberingFor<Key extends object, T>(work: (key: Key) => T): (key: Key) => T {
  const results = new WeakMap<Key, T>();
  return (key) => {
    if (!results.has(key)) results.set(key, work(key));
    return results.get(key) as T;
  };
}

/** For what takes long to make and is often not needed, such as a pattern with Unicode classes. */
export function onDemand<T>(make: () => T): () => T {
  let made: T | undefined;
  return () => (made ??= make());
}
