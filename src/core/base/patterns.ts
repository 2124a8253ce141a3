/** A pattern that matches this very text, in JavaScript and for `git grep`. */
export function escapeRegExp(text: string): string {
  return text.replace(/[.*+?^${}()|[\]\\]/g, '\\$&');
}
