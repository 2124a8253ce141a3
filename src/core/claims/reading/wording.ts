import type { Range } from '../../base/range';
import { rememberingFor } from '../../base/remembering';
import { hasCue, isCueNearEnd, isCueNearStart, type Cue } from '../../language/cues';
import type { Block } from '../../markdown/document';
import type { Claim } from '../claim';

/** A line of a block, and its offset in the document. */
export interface Line {
  text: string;
  start: number;
}

/** Nobody states a claim in a longer line; it is pasted data. */
const LINE_LIMIT = 4000;

/** No-break and wide spaces become plain ones. */
export function linesOf(block: Block, text = block.text): Line[] {
  let start = block.range.start;
  if (!/[\r\n\u00a0\u202f\u3000]/.test(text))
    return text && text.length <= LINE_LIMIT ? [{ text, start }] : [];
  const lines: Line[] = [];
  for (const line of text.replace(/[\u00a0\u202f\u3000]/g, ' ').split(/[\r\n]/)) {
    if (line !== '' && line.length <= LINE_LIMIT) lines.push({ text: line, start });
    start += line.length + 1;
  }
  return lines;
}

export const spaces = (text: string): string =>
  /[\r\n]/.test(text) ? text.replace(/[^\r\n]/g, ' ') : ' '.repeat(text.length);

/** Spaces take the place of the ranges, so that offsets hold. */
export function blankOut(block: Block, ranges: Range[]): string {
  if (ranges.length === 0) return block.text;
  let result = '';
  for (const { start, end } of ranges.toSorted((a, b) => a.start - b.start)) {
    result += block.text.slice(result.length, start - block.range.start);
    result += spaces(block.text.slice(result.length, end - block.range.start));
  }
  return result + block.text.slice(result.length);
}

export function withoutAddresses(text: string): string {
  if (!text.includes('://') && !text.includes('<!--')) return text;
  return text.replace(/\b[a-z][a-z+]{1,15}:\/\/[^\s`<>]*|<!--.{0,2000}?-->/gi, spaces);
}

/** A block's text without its code spans, link targets, URLs and comments. Offsets hold. */
export const proseOf = rememberingFor((block: Block): string => {
  const hidden = block.spans.filter(({ kind }) => kind !== 'struck');
  return withoutAddresses(blankOut(block, hidden));
});

const WORD_WITH_MARKS = /(?<![\w./\\-])[a-z\d\\-]*[_./][\w./\\-]*/gi;

/** The prose without file names, since `old/legacy.ts` says nothing of the past. Offsets hold. */
export const wordsOf = rememberingFor((block: Block): string =>
  (block.kind === 'code' ? block.text : proseOf(block)).replace(WORD_WITH_MARKS, (word) =>
    /\w\w\.[a-z]|\/$|\/.*\/|\w_\w/i.test(word) ? spaces(word) : word,
  ),
);

const SENTENCE_END = /(?<!\b(?:e\.g|i\.e|etc|vs|ex|ej))[.!?][*_)]{0,3}\s|[。！？]/g;

const CLAUSE_END = /[,;:(|：、，（]|\s[-–—]\s|\s(?:for|to|that|which|when|if|so)\s/;

export interface Surroundings {
  /** The words of its sentence, or of its line in a code block, before and after it. */
  before: string;
  after: string;
  /** Both. */
  sentence: string;
  /** `after`, up to the end of the clause. */
  clause: string;
}

export function surroundingsOf({ block, range }: Claim): Surroundings {
  const text = wordsOf(block);
  const start = range.start - block.range.start;
  const end = range.end - block.range.start;
  const boundary = block.kind === 'code' ? /[\r\n]/ : SENTENCE_END;
  const before =
    text
      .slice(Math.max(0, start - 300), start)
      .split(boundary)
      .at(-1) ?? '';
  const after = text.slice(end, end + 300).split(boundary, 1)[0] ?? '';
  const clause = after.split(block.kind === 'code' ? /#|\/\/|←/ : CLAUSE_END, 1)[0] ?? '';
  return { before, after, sentence: `${before} ${after}`, clause };
}

/** The cue leads up to the name, with at most so many words between them. */
export const leadsUpTo = (cue: Cue, { before }: Surroundings, words: number): boolean =>
  isCueNearEnd(cue, before.split(/[;；]/).at(-1) ?? '', words);

/** The cue comes after the name, with at most so many words between them. */
export const comesAfter = (cue: Cue, { after }: Surroundings, words: number): boolean =>
  isCueNearStart(cue, after.split(/[;；]/, 1)[0] ?? '', words);

/** The cue stands before the claim in its sentence. */
export const follows = (claim: Claim, cue: Cue): boolean => hasCue(cue, surroundingsOf(claim).before);
