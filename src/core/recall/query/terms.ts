import type { Query } from 'minisearch';
import { wordsOfName } from '../../base/names';

const UNSPACED = '\\p{Script=Han}\\p{Script=Hiragana}\\p{Script=Katakana}\\p{Script=Hangul}ー';

/** A run of a script that has no spaces, or a word or identifier. `C++` and `C#` keep their marks. */
const WORD = new RegExp(
  `[${UNSPACED}]+|(?:(?![${UNSPACED}])[\\p{L}\\p{M}\\p{N}_]){1,100}(?:(?:\\+\\+|#)(?!\\w))?`,
  'gu',
);
const UNSPACED_START = new RegExp(`^[${UNSPACED}]`, 'u');

/** Endings that a query can do without, so that it finds the word's other forms as a prefix. */
const ENDING = /(?<=[a-z]{3}[a-rt-z])s$|(?<=[а-я]{4})[аеийоуыьэюя]{1,2}$/;

/** One width, and no accents on Latin letters. Case stays, since it parts an identifier. */
function plain(text: string): string {
  if (!/[^\t\n -~]/.test(text)) return text;
  return (
    text
      // Normalizing sorts a run of combining marks in quadratic time.
      .replace(/(\p{M}{4})\p{M}+/gu, '$1')
      .normalize('NFKD')
      .replace(/(?<=[a-zе])[\u0300-\u036f]+/gi, '')
      .normalize('NFC')
  );
}

/** The form in which terms occur in a text. */
export const folded = (text: string): string => plain(text).toLowerCase();

const wordsIn = (text: string): string[] => plain(text).match(WORD) ?? [];

/** Pairs of characters need no dictionary. */
function pairsOf(characters: string[]): string[] {
  return characters.slice(1).map((character, at) => `${characters[at]}${character}`);
}

function partsOf(word: string): string[] {
  return /[_+#]|.[A-Z]/.test(word) ? wordsOfName(word).filter((part) => part !== word.toLowerCase()) : [];
}

/** What a text is indexed under. */
export function termsOf(text: string): string[] {
  return wordsIn(text).flatMap((word) =>
    UNSPACED_START.test(word) ? [...word, ...pairsOf([...word])] : [word.toLowerCase(), ...partsOf(word)],
  );
}

export const mayBePrefix = (term: string): boolean => term.length > 1 && !UNSPACED_START.test(term);

const all = (queries: Query[]): Query => ({ combineWith: 'AND', queries });
const any = (queries: Query[]): Query => ({ combineWith: 'OR', queries });

function queryOfWord(word: string): Query {
  const characters = [...word];
  if (UNSPACED_START.test(word)) return characters.length === 1 ? word : all(pairsOf(characters));
  const whole = word.toLowerCase();
  const parts = partsOf(word);
  const forms: Query[] = [...new Set([whole, whole.replace(ENDING, '')])];
  return any(parts.length > 1 ? forms.concat(all(parts)) : forms);
}

const WORD_LIMIT = 32;

export function queryForAllWords(text: string): Query {
  return all(wordsIn(text).slice(0, WORD_LIMIT).map(queryOfWord));
}

/** Hiragana joins the words of a Japanese phrase, and the shortest words of a sentence are in every section. */
export function queryForAnyWord(text: string): Query {
  const words = wordsIn(text.replace(/\p{Script=Hiragana}+/gu, ' ')).filter(
    (word) => word.length > (UNSPACED_START.test(word) ? 1 : 2),
  );
  return any(words.slice(0, WORD_LIMIT).map(queryOfWord));
}
