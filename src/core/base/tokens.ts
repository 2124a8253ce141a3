import { estimateTokenCount } from 'tokenx';
import { paragraphsOf } from './paragraphs';
import { remembering } from './remembering';

const MARKS = '.,!?;(){}[\\]<>:/\\\\|@#$%^&*+=`~_"-';
const IN_WORD = `[^\\s${MARKS}]`;
const RUSSIAN = 'А-яЁё';
const ASCII_IN_WORD = "[A-Za-z\\d']";

/**
 * One match for each token that tokenx counts in ASCII or Russian words and white space, numbers of over six digits aside.
 * That takes a tenth of its time, and a test keeps the two equal.
 */
const PLAIN_TOKEN = new RegExp(
  [
    `(?<!${IN_WORD})[a-z]{8}(?!${IN_WORD})`,
    `(?<!${IN_WORD})\\d{3}(?=\\d{1,3}(?!${IN_WORD}))`,
    `[${RUSSIAN}]{1,6}`,
    `${IN_WORD}{1,7}`,
    `[${MARKS}]{1,6}`,
    '(?<!\\s)[^\\S\\n]*\\n\\s+',
    `(?<![\\s${MARKS}])[^\\S\\n]*\\n`,
  ].join('|'),
  'g',
);

/** What the pattern above does not serve. */
const OTHER = new RegExp(
  `[^\\s!-~${RUSSIAN}]|\\d{7}|[${RUSSIAN}]${ASCII_IN_WORD}|${ASCII_IN_WORD}[${RUSSIAN}]`,
);

/** With the white space after it. */
const OTHER_WORD = new RegExp(`(?<!\\S)(?=\\S*?(?:${OTHER.source}))\\S+\\s*`, 'g');

const estimateWord = remembering((word) => estimateTokenCount(word));

const estimateParagraph = remembering((paragraph) => {
  let count = 0;
  const plain = !OTHER.test(paragraph)
    ? paragraph
    : paragraph.replace(OTHER_WORD, (word) => {
        count += estimateWord(word);
        return '';
      });
  while (PLAIN_TOKEN.test(plain)) count += 1;
  return count;
});

/** An estimate: models count differently. docs/budget.md says how close it comes. */
export function estimateTokens(text: string): number {
  // The estimate starts afresh after white space, so the parts add up, and most of them outlive an edit.
  return paragraphsOf(text).reduce((sum, paragraph) => sum + estimateParagraph(paragraph), 0);
}

/** For a file that we cannot read and an agent still does. */
export const tokensBySize = (bytes = 0): number => Math.ceil(bytes / 4);
