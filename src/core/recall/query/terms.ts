// Text to terms. It loads no parser, so a hook can ask whether a prompt has a subject at all.
import { wordsOfName } from '../../base/names';
import {
  ANSWERING_HEADINGS,
  commonnessOf,
  FUNCTION_WORDS,
  UNSPACED_FUNCTION_WORDS,
} from '../../language/searchWords';

const UNSPACED = '\\p{Script=Han}\\p{Script=Hiragana}\\p{Script=Katakana}\\p{Script=Hangul}ー';

/** A run of a script that has no spaces, or a word or identifier. `C++` and `C#` keep their marks. */
const WORD = new RegExp(
  `[${UNSPACED}]+|(?:(?![${UNSPACED}])[\\p{L}\\p{M}\\p{N}_]){1,100}(?:(?:\\+\\+|#)(?!\\w))?`,
  'gu',
);
const UNSPACED_START = new RegExp(`^[${UNSPACED}]`, 'u');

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

export const isUnspaced = (term: string): boolean => UNSPACED_START.test(term);

export interface Term {
  text: string;
  /** 1 for a word that names a subject. */
  weight: number;
  /** It was not typed, and counts only in a heading. */
  isHint?: boolean;
}

/** A text holds it if it holds the whole, or all the parts. */
export interface Word {
  whole?: string;
  parts: string[];
}

export interface Query {
  terms: Term[];
  words: Word[];
  /** It is a question or a request, so its answer need not hold every word. */
  isSentence: boolean;
}

/** Neighbouring pairs overlap, and many of them span two words. Hiragana is mostly grammar. */
const WEIGHTS = {
  word: 1,
  part: 0.6,
  pair: 0.6,
  plain: 0.5,
  hint: 0.5,
  everyday: 0.2,
  character: 0.15,
  grammar: 0.15,
};
const LONGEST_READ = 4000;
const LONGEST_QUESTION = 300;
const WORD_LIMIT = 100;
const HIRAGANA = /\p{Script=Hiragana}+/u;

const weighing = (texts: string[], weight: number): Term[] =>
  texts.map((text) => ({ text, weight: Math.min(weight, WEIGHTS[commonnessOf(text) ?? 'word']) }));

function readUnspaced(run: string): { word: Word; terms: Term[] } {
  const pieces = run.split(HIRAGANA).filter(Boolean);
  const parts = (pieces.length > 0 ? pieces : [run]).flatMap((piece) =>
    [...piece].length === 1 ? piece : pairsOf([...piece]),
  );
  const terms = [
    ...weighing(pairsOf([...run]), WEIGHTS.grammar),
    ...weighing(run.match(/\p{Script=Han}/gu) ?? [], WEIGHTS.character),
    ...weighing(parts, pieces.length > 0 ? WEIGHTS.pair : WEIGHTS.grammar),
  ];
  return { word: { parts }, terms };
}

function readSpaced(word: string): { word: Word; terms: Term[] } {
  const whole = word.toLowerCase();
  const all = partsOf(word);
  const parts = all.length > 1 ? all : [];
  const telling = parts.filter((part) => !FUNCTION_WORDS.has(part));
  return {
    word: { whole, parts },
    terms: [...weighing(telling, WEIGHTS.part), ...weighing([whole], WEIGHTS.word)],
  };
}

/** In capitals it is a name, as `IT` or `ES` is. */
const isFunctionWord = (word: string): boolean =>
  FUNCTION_WORDS.has(word.toLowerCase()) && !/^[A-Z]{2,3}$/.test(word);

export function queryOf(text: string): Query {
  const typed = text.slice(0, LONGEST_READ);
  const all = wordsIn(typed);
  const telling = wordsIn(typed.replace(UNSPACED_FUNCTION_WORDS, ' ')).filter((it) => !isFunctionWord(it));
  const read = [...new Set(telling.length > 0 ? telling : all)]
    .slice(0, WORD_LIMIT)
    .map((word) => (isUnspaced(word) ? readUnspaced(word) : readSpaced(word)));
  const hints = ANSWERING_HEADINGS.flatMap(([question, headings]) =>
    question.test(folded(typed.slice(0, LONGEST_QUESTION))) ? headings.split(' ') : [],
  ).map((hint) => ({ text: hint, weight: WEIGHTS.hint, isHint: true }));
  const lightestFirst = [...hints, ...read.flatMap(({ terms }) => terms)].sort((a, b) => a.weight - b.weight);
  return {
    terms: [...new Map(lightestFirst.map((term) => [term.text, term])).values()].reverse(),
    words: read.map(({ word }) => word),
    isSentence: telling.join() !== all.join() || /[?？]|\p{Script=Hiragana}{2}/u.test(typed),
  };
}

/** The terms that can name a subject. "Yes, go on" has none. */
export const subjectOf = ({ terms }: Query): Term[] =>
  terms.filter(
    ({ text, weight }) => weight >= WEIGHTS.pair && !FUNCTION_WORDS.has(text) && !/^(?:.|\d\d)$/u.test(text),
  );
