import type { TextEdit } from '../../base/edits';
import type { Block, Document } from '../../markdown/document';
import { headingGapsOf, usualBulletOf } from '../../markdown/habits';
import { insertion } from '../../markdown/insertion';
import { ancestorsOf, plainText } from '../../markdown/outline';
import { parseDocument } from '../../markdown/parse';
import {
  endOfBlock,
  endOfItem,
  firstInSight,
  newSectionEdit,
  placesInSightOf,
} from '../../markdown/placement';
import { headingWordsOf } from './headingWords';
import { isClosed } from './homes';
import { itemsOf, listRows } from './items';
import { styleAfter, styleOfNewList } from './listStyle';
import type { Place } from './places';
import { openCellsOf, unlistedEdits } from './unlisted';

/** Without what a line starts with in a list. Further on, a sign or a backslash is part of what is said. */
const squeezed = (text: string): string =>
  text
    .replace(/^[ \t]*(?:[-*+] +|\d+[.)] +|\[[ xX]\] +)*(?:\\(?=[#=-]))?/gm, '')
    .replace(/\s+/g, ' ')
    .trim();

/** A list or table under "**Done:**" is in the section, but is not the one to continue. */
function isSetApart(item: Block, { heading }: Place): boolean {
  return ancestorsOf(item).some(
    ({ line, text }) => line > heading.line && isClosed(headingWordsOf(plainText(text))),
  );
}

/** In the form that the section has, or else as a new list after its text or its heading. The best comes first. */
function editsIn(
  document: Document,
  place: Place,
  { own, listed, last }: Contents,
  items: string[][],
): TextEdit[] {
  const style = last && styleAfter(last, listed, place, document);
  const continued = style
    ? [
        insertion(
          document,
          endOfItem(last, document),
          [...(style.isLoose ? [''] : []), ...listRows(items, style)],
          true,
        ),
      ]
    : [];
  if (place.heading.kind === 'item') return continued;
  const closing = own.findLast((block) => block.kind !== 'html');
  const open = own.filter((block) => block.kind !== 'row' || !isSetApart(block, place));
  const hasOtherList = !last && (open.length < own.length || own.some(({ kind }) => kind === 'item'));
  const rows = listRows(items, styleOfNewList(place, document));
  const after = (block: Block, isTight = false): TextEdit =>
    insertion(document, endOfBlock(block, document), rows, isTight);
  return [
    ...continued,
    ...unlistedEdits(document, open, items),
    ...(closing && !hasOtherList ? [after(closing)] : []),
    ...(headingGapsOf(document).below ? [] : [after(place.heading, true)]),
    after(place.heading),
  ];
}

interface Contents {
  own: Block[];
  listed: Block[];
  last?: Block;
}

/** The blocks of a section, its outermost items, and the one that new items follow. */
export function contentsOf(document: Document, place: Place): Contents {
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
  if (typeof place === 'string')
    return newSectionEdit(document, place, listRows(items, { lead: usualBulletOf(document) }));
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
  for (const item of standing)
    if (item.task && item.line === item.lastLine && endOfItem(item, document) <= item.range.end)
      said.add(squeezed(item.task.text));
  for (const block of listed.length === 0 ? own : [])
    if (!isSetApart(block, place))
      for (const words of block.kind === 'row' ? openCellsOf(block.text) : [block.text])
        said.add(squeezed(words));
  const missing = items.filter((rows) => !said.has(squeezed(rows.join('\n'))));
  if (missing.length === 0) return 'present';
  return firstInSight(document, editsIn(document, place, { own, listed, last }, missing));
}
