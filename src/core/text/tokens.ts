import { estimateTokenCount } from 'tokenx';
import { remembering } from './remembering';

const WORD_WITH_SPACE = /\S+\s*|\s+/g;

const estimateWord = remembering((word) => estimateTokenCount(word));
const estimateParagraph = remembering((paragraph) =>
  (paragraph.match(WORD_WITH_SPACE) ?? []).reduce((sum, word) => sum + estimateWord(word), 0),
);

/** An estimate: models count differently. docs/budget.md says how close it comes. */
export function estimateTokens(text: string): number {
  // The estimate starts afresh after white space, so the parts add up, and most of them recur.
  let [sum, start] = [0, 0];
  for (const gap = /\n\r?\n(?=\S)/g; gap.test(text); start = gap.lastIndex)
    sum += estimateParagraph(text.slice(start, gap.lastIndex));
  return sum + estimateParagraph(text.slice(start));
}
