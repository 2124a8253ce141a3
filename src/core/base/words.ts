import { onDemand } from './remembering';

/** These scripts have no spaces, and a character says about half as much as a word. */
const UNSPACED = '\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Thai}';
const wordPattern = onDemand(
  () => new RegExp(`[${UNSPACED}]|(?:(?![${UNSPACED}])[\\p{L}\\p{M}\\p{N}])+`, 'gu'),
);
const unspacedPattern = onDemand(() => new RegExp(`^[${UNSPACED}]`, 'u'));

/** The words alone, so that markup, case and spacing make no difference. */
export const wordsIn = (text: string): string[] =>
  text.normalize('NFKC').toLowerCase().match(wordPattern()) ?? [];

export const countWords = (words: string[]): number =>
  words.reduce((count, word) => count + (unspacedPattern().test(word) ? 0.5 : 1), 0);
