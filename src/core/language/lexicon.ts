import { widened } from '../base/patterns';
import { remembering } from '../base/remembering';

/** Latin and Cyrillic letters, spelt out since a Unicode class makes each pattern slow to build. */
const LETTER = '[a-z0-9_\\u00c0-\\u024f\\u0400-\\u04ff]';
/** Beyond plain letters: accents, Cyrillic, and Japanese and Chinese. */
const SCRIPTS = ['\\u00c0-\\u03ff', '\\u0400-\\u04ff', '\\u3040-\\u9fff'].map((range) => ({
  letter: new RegExp(`[${range}]`),
  range,
}));
const ALL_SCRIPTS = SCRIPTS.map(({ range }) => range).join('');
const OTHER_LETTER = new RegExp(`[${ALL_SCRIPTS}]`);
const TERM = /[^,\s](?:[^,\n]*[^,\s])?/g;
/** Stands for `*`, and sorts before every letter and space. */
const ANY_ENDING = '\0';

const termsWith = remembering((letters) => new RegExp(`(?<=^|[,\\n])[^,\\n]*[${letters}][^,\\n]*`, 'g'));

/** The ranges of the scripts that the text has no letter of. */
function scriptsLackingIn(text: string): string {
  if (!OTHER_LETTER.test(text)) return ALL_SCRIPTS;
  return SCRIPTS.map(({ letter, range }) => (letter.test(text) ? '' : range)).join('');
}

/** Japanese and Chinese, which have no spaces between words. */
export function isUnspaced(text: string): boolean {
  return /^[\u3040-\u9fff]/.test(text);
}

/**
 * Word lists in several languages, all of which apply at once: banks mix languages, often within a line.
 * A list holds lower-case terms, split by commas or line breaks. A term matches whole words, or any ending if it ends
 * in `*`. Japanese and Chinese terms match anywhere.
 */
export class Lexicon<Topic extends string> {
  private readonly patterns = new Map<string, RegExp>();
  private last = { text: '', lower: '', lacking: '' };

  constructor(private readonly languages: Record<Topic, string>[]) {}

  find(topic: Topic, text: string): RegExpExecArray | undefined {
    if (text === '') return undefined;
    // A text is often asked about several topics in a row.
    if (text !== this.last.text) {
      const lower = widened(text.toLowerCase().replaceAll('’', "'"));
      this.last = { text, lower, lacking: scriptsLackingIn(lower) };
    }
    return this.patternOf(topic, this.last.lacking).exec(this.last.lower) ?? undefined;
  }

  /** A pattern takes long to build, so a text gets one without the terms that it cannot hold. */
  private patternOf(topic: Topic, lacking: string): RegExp {
    const isWide = lacking !== ALL_SCRIPTS;
    const key = isWide ? `${topic} ${lacking}` : topic;
    let pattern = this.patterns.get(key);
    if (!pattern) {
      const letter = isWide ? LETTER : '\\w';
      const lists = this.languages.map((language) => language[topic]).join();
      const wanted = lists.replace(termsWith(lacking), '').replaceAll('*', ANY_ENDING);
      const anyOf = (terms: string[]): string =>
        terms
          // A phrase must win over the word that opens it.
          .sort()
          .reverse()
          .join('|')
          .replaceAll('.', '\\.')
          .replaceAll(ANY_ENDING, `${letter}*`) || '[]';
      const terms = wanted.match(TERM) ?? [];
      pattern = new RegExp(
        isWide
          ? `(?<!${letter})(?:${anyOf(terms.filter((term) => !isUnspaced(term)))})(?!${letter})|${anyOf(terms.filter(isUnspaced))}`
          : `\\b(?:${anyOf(terms)})(?!${letter})`,
      );
      this.patterns.set(key, pattern);
    }
    return pattern;
  }
}
