// A removal is offered only where it takes out nothing but the false statement, and leaves the rest sound.
import type { TextEdit } from '../../base/edits';
import { message } from '../../base/message';
import { positionAt } from '../../base/range';
import type { Claim } from '../../claims/claim';
import { isReadable } from '../../claims/reading/readable';
import type { Fix } from '../finding';
import type { TextFile } from '../rule';
import { removalFromCode } from './codeLines';
import { removalOfBlock } from './looseLines';
import { isSoleSubject, saysNoMore } from './soleSubject';

/** The first edit takes the lines out, and the others mend what is around them. */
function offer({ document }: TextFile, { block }: Claim, edits: TextEdit[]): Fix[] {
  const [lines] = edits;
  if (!lines || !isReadable(document, block)) return [];
  const lineOf = (offset: number): number => positionAt(document.lineStarts, offset).line;
  const count = lineOf(lines.end - 1) - lineOf(lines.start) + 1;
  const title = count === 1 ? message('Remove this line') : message('Remove these {0} lines', count);
  return [{ title, safe: false, edits }];
}

export function removeLine(page: TextFile, claim: Claim): Fix[] {
  const { block } = claim;
  if (block.kind === 'code') return offer(page, claim, removalFromCode(page.document, claim));
  const edits = removalOfBlock(page.document, block);
  return edits.length > 0 && isSoleSubject(claim) ? offer(page, claim, edits) : [];
}

/** For a step whose words up to the name are known to ask for nothing else. */
export function removeStep(page: TextFile, claim: Claim): Fix[] {
  return saysNoMore(claim) ? offer(page, claim, removalOfBlock(page.document, claim.block)) : [];
}
