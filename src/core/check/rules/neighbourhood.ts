/** A doubted claim is weighed against those around it. Without a bound, a long list would take quadratic time. */
const REACH = 150;

/** `all` is in the order of the page, and holds `item`. */
export function around<T>(item: T, all: T[]): T[] {
  const at = all.indexOf(item);
  return all.slice(Math.max(0, at - REACH), at + REACH + 1);
}
