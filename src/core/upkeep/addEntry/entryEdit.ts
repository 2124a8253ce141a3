import type { TextEdit } from '../../base/edits';
import type { Block, Document } from '../../markdown/document';
import { insertion } from '../../markdown/insertion';
import { ancestorsOf, plainText } from '../../markdown/outline';
import { parseDocument } from '../../markdown/parse';
import {
  endOfBlock,
  endOfItem,
  firstInSight,
  leadOf,
  newSectionEdit,
  placesInSightOf,
} from '../../markdown/placement';
import { headingWordsOf } from './headingWords';
import { isClosed } from './homes';
import { itemsOf, listRows } from './items';
import type { Place } from './places';

/** Without what a line starts with in a list. Further on, a sign or a backslash is part of what is said. */
const squeezed = (text: string): string =>
  text
    .replace(/^[ \t]*(?:[-*+] +|\d+[.)] +|\[[ xX]\] +)*(?:\\(?=[#=-]))?/gm, '')
    .replace(/\s+/g, ' ')
    .trim();

/** A list under "**Done:**" is in the section, but is not the one to continue. */
function isSetApart(item: Block, { heading }: Place): boolean {
  return ancestorsOf(item).some(
    ({ line, text }) => line > heading.line && isClosed(headingWordsOf(plainText(text))),
  );
}

/** After the last item in its style, or else as a new list after the section's text or its heading. */
function editsIn(
  document: Document,
  place: Place,
  own: Block[],
  last: Block | undefined,
  items: string[][],
): TextEdit[] {
  const lead = last ? leadOf(last, document) : '';
  const box = /^\[[ xX]\]/.test(last?.text ?? '') ? '[ ] ' : '';
  const continued =
    last && /^[ \t]*(?:[-*+]|\d+[.)])[ \t]+$/.test(lead)
      ? [insertion(document, endOfItem(last, document), listRows(items, lead, box), true)]
      : [];
  if (place.heading.kind === 'item') return continued;
  const closing = own.findLast((block) => block.kind !== 'html');
  const hasOtherList = !last && own.some(({ kind }) => kind === 'item');
  const anchors = closing && !hasOtherList ? [closing, place.heading] : [place.heading];
  return [
    ...continued,
    ...anchors.map((block) => insertion(document, endOfBlock(block, document), listRows(items))),
  ];
}

/** The blocks of a section, its outermost items, and the one that new items follow. */
export function contentsOf(
  document: Document,
  place: Place,
): { own: Block[]; listed: Block[]; last?: Block } {
  const { heading, end } = place;
  const isInSight = placesInSightOf(document);
  const own = document.blocks.filter(
    (block) => block.line > heading.line && block.range.start < end && isInSight(block),
  );
  const listed = own.filter(
    ({ kind, parent }) => kind === 'item' && (parent === heading || parent?.kind !== 'item'),
  );
  return { own, listed, last: listed.findLast((item) => !isSetApart(item, place)) };
}

/** Adds the items that the section lacks. Given a heading, it adds that section. Undefined where they would not show. */
export function entryEdit(
  document: Document,
  place: Place | string,
  words: string,
): TextEdit | 'present' | undefined {
  const items = itemsOf(words);
  if (typeof place === 'string') return newSectionEdit(document, place, listRows(items));
  const { text, lineStarts } = document;
  const { own, listed, last } = contentsOf(document, place);
  // Work that was finished once can come up again.
  const isFinished = (item: Block): boolean => item.task?.state === 'done' || isSetApart(item, place);
  const standing = parseDocument(listRows(items).join('\n')).blocks.some(({ task }) => task?.state === 'done')
    ? listed
    : listed.filter((item) => !isFinished(item));
  // An item that opens with a fence has no text of its own, and shows only as that code.
  const said = new Set(
    [...standing, ...own.filter(({ kind }) => kind === 'code')].map((block) =>
      squeezed(text.slice(lineStarts[block.line - 1], endOfItem(block, document))),
    ),
  );
  const missing = items.filter((rows) => !said.has(squeezed(rows.join('\n'))));
  if (missing.length === 0) return 'present';
  return firstInSight(document, editsIn(document, place, own, last, missing));
}
