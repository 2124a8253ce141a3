import { applyEdits } from '../../base/edits';
import { overlaps } from '../../base/range';
import { commentsOf } from '../../markdown/comments';
import { maskedName, shortened } from '../../markdown/masking';
import { plainText } from '../../markdown/outline';
import type { Statement } from './statement';

/** Names a statement on one line, by its opening words: without markup, comments and secrets. */
export function openingOf({ page, range, text, form }: Statement, length: number): string {
  const cuts = commentsOf(page.document)
    .filter((comment) => overlaps(comment, range))
    .map(({ start, end }) => ({ start: Math.max(0, start - range.start), end: end - range.start, text: '' }));
  const words = maskedName(applyEdits(text, cuts));
  return shortened(form === 'prose' ? plainText(words) : words, length);
}
