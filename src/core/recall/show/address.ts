import type { PageFile } from '../../bank/bank';
import { rememberingFor } from '../../base/remembering';
import type { Document } from '../../markdown/document';
import { anchorsOf } from '../../markdown/links';
import { maskedLinesOf, maskedName } from '../../markdown/masking';

const LONGEST_SLUG = 60;

const slugsOf = rememberingFor(
  (document: Document) =>
    new Map(anchorsOf(document).flatMap(({ line, name, isExplicit }) => (isExplicit ? [] : [[line, name]]))),
);

/** `PAGE#SLUG` for the section that starts at a line, or `PAGE:LINE` where it has no slug that can be printed. */
export function addressOf({ path, document }: PageFile, line: number, name = maskedName(path)): string {
  const slug = (document && slugsOf(document).get(line)) ?? '';
  // A slug would spell out what the mask hides, in a form that the mask does not know.
  const isMasked = /\[(?:secret|hidden text)\]/.test((document && maskedLinesOf(document)[line - 1]) ?? '');
  const isUsable = /[\p{L}\d]/u.test(slug) && slug.length <= LONGEST_SLUG && !isMasked;
  return isUsable ? `${name}#${slug}` : `${name}:${line}`;
}
