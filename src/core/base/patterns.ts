/** A pattern that matches this very text, in JavaScript and for `git grep`. */
export function escapeRegExp(text: string): string {
  return text.replace(/[.*+?^${}()|[\]\\]/g, '\\$&');
}

/** V8 compiles a pattern once for Latin-1 texts and once for others. With a wide space at the end, all are of one kind. */
export const widened = (text: string): string => `${text}\u2003`;
