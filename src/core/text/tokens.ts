import { estimateTokenCount } from 'tokenx';
import { paragraphsOf } from './paragraphs';
import { remembering } from './remembering';

const WORD_WITH_SPACE = /\S+\s*|\s+/g;

const estimateWord = remembering((word) => estimateTokenCount(word));
const estimateParagraph = remembering((paragraph) =>
  (paragraph.match(WORD_WITH_SPACE) ?? []).reduce((sum, word) => sum + estimateWord(word), 0),
);

/** An estimate: models count differently. docs/budget.md says how close it comes. */
export function estimateTokens(text: string): number {
  // The estimate starts afresh after white space, so the parts add up, and most of them recur.
  return paragraphsOf(text).reduce((sum, paragraph) => sum + estimateParagraph(paragraph), 0);
}
