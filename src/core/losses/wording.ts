import { QUESTION_MARK } from '../bank/questions';
import { countWords, wordsIn } from '../base/words';

const LIST_MARK = /^[\s>]*(?:(?:[-*+]|\d+[.)])\s+)?(?:\[[ xX]\])?/;
const OWN_COMMENT = /<!--\s*(?:memory-bank|(?:USER|MACHINE)_BLOCK_|MEMORY_BANK_TEMPLATE)[^<>]*-->/g;

/** So many words in a row are the same passage, and no coincidence. */
const RUN = 4;
const WORD_FOR_WORD = 0.9;

/** A line as its words alone, so that markup, case, spacing and line endings make no difference. */
export type Line = string[];

/** Our own questions and markers are nobody's text. */
export function linesOf(text: string): Line[] {
  return text
    .replace(OWN_COMMENT, '')
    .split(/\r\n?|\n/)
    .filter((line) => !line.startsWith(QUESTION_MARK))
    .map((line): Line => wordsIn(line.replace(LIST_MARK, '')))
    .filter((words) => words.length > 0);
}

export function wordCount(lines: Line[]): number {
  return lines.reduce((count, line) => count + countWords(line), 0);
}

const runAt = (words: string[], at: number): string => words.slice(at, at + RUN).join(' ');

/** Text in which passages are looked up, however its lines are wrapped. */
export class Wording {
  private readonly runs = new Set<string>();
  private readonly flowing: string;

  constructor(texts: string[]) {
    const words = texts.flatMap(linesOf).flat();
    for (let at = 0; at + RUN <= words.length; at += 1) this.runs.add(runAt(words, at));
    this.flowing = ` ${words.join(' ')} `;
  }

  /** The lines that it does not hold word for word, give or take a word in a long paragraph. */
  lacking(lines: Line[]): Line[] {
    return lines.filter((line) => this.shareOf(line) < WORD_FOR_WORD);
  }

  /** How many of these words stand in passages that it holds. */
  echoes(lines: Line[]): number {
    return lines.reduce((sum, line) => sum + wordCount([line]) * this.shareOf(line), 0);
  }

  private shareOf(line: Line): number {
    if (line.length < RUN) return Number(this.flowing.includes(` ${line.join(' ')} `));
    const runs = line.length - RUN + 1;
    let held = 0;
    for (let at = 0; at < runs; at += 1) if (this.runs.has(runAt(line, at))) held += 1;
    return held / runs;
  }
}
