/** Latin and Cyrillic letters. Japanese and Chinese ones are none, since they stand right beside a word. */
const LETTER = '[a-z0-9_\\u00c0-\\u024f\\u0400-\\u04ff]';
const TERM = /[^,\s](?:[^,\n]*[^,\s])?/g;
/** Stands for `*`, and sorts before every letter and space. */
const ANY_ENDING = '\0';

/** Japanese and Chinese, which have no spaces between words. */
export function isUnspaced(text: string): boolean {
  return /^[\u3040-\u9fff]/.test(text);
}

function anyOf(terms: string[]): string {
  // A phrase must win over the word that opens it.
  const longestFirst = terms.sort().reverse();
  return longestFirst.join('|').replaceAll('.', '\\.').replaceAll(ANY_ENDING, `${LETTER}*`) || '[]';
}

/**
 * Word lists in several languages, all of which apply at once: banks mix languages, often within a line.
 * A list holds lower-case terms, split by commas or line breaks. A term matches whole words, or any ending if it ends
 * in `*`. Japanese and Chinese terms match anywhere.
 */
export class Lexicon<Topic extends string> {
  private readonly patterns = new Map<Topic, RegExp>();

  constructor(private readonly languages: Record<Topic, string>[]) {}

  find(topic: Topic, text: string): RegExpExecArray | undefined {
    return this.patternOf(topic).exec(text.toLowerCase().replaceAll('’', "'")) ?? undefined;
  }

  private patternOf(topic: Topic): RegExp {
    let pattern = this.patterns.get(topic);
    if (!pattern) {
      const lists = this.languages.map((language) => language[topic]).join();
      const terms = lists.replaceAll('*', ANY_ENDING).match(TERM) ?? [];
      const spaced = anyOf(terms.filter((term) => !isUnspaced(term)));
      pattern = new RegExp(`(?<!${LETTER})(?:${spaced})(?!${LETTER})|${anyOf(terms.filter(isUnspaced))}`);
      this.patterns.set(topic, pattern);
    }
    return pattern;
  }
}
