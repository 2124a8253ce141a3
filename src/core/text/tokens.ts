import { estimateTokenCount } from 'tokenx';
import { remembering } from './remembering';

const estimateWord = remembering((word) => estimateTokenCount(word));
const estimateLine = remembering((line) =>
  line.split(/(?<=\s)(?=\S)/).reduce((sum, word) => sum + estimateWord(word), 0),
);

/** An estimate: models count differently. docs/budget.md says how close it comes. */
export function estimateTokens(text: string): number {
  // The estimate starts afresh after white space, so the parts add up, and most of them recur.
  return text.split(/(?<=\n)(?=\S)/).reduce((sum, line) => sum + estimateLine(line), 0);
}
