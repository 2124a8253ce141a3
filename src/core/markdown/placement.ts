// Added lines must show, and leave the rest as it reads. The page is parsed again to be sure of that.
import { applyEdits, type TextEdit } from '../base/edits';
import { contains, lineRange, textOfLine, type Range } from '../base/range';
import { commentsOf } from './comments';
import type { Block, Document } from './document';
import { headingGapsOf } from './habits';
import { insertion, openPlacesOf } from './insertion';
import { blockEnd } from './markers';
import { allSections } from './outline';
import { parseDocument } from './parse';

/** Its first paragraph, which a new block ends, and the indented lines after that. The parser knows no footnotes. */
const FOOTNOTE =
  /^ {0,3}\[\^[^\]\s]+\]:.*(?:(?:\r\n?|\n)(?:(?![-*+] |\d+[.)] |[#>]|\[\^|```|~~~)\S.*|(?:[ \t]*(?:\r\n|\r(?!\n)|\n))*[ \t]+\S.*))*/gm;

/** HTML that opens a comment which nothing closes. A preview shows nothing after it. */
function unclosedCommentIn({ text, blocks }: Document): Block | undefined {
  const lastClosing = text.lastIndexOf('-->');
  return blocks.find(({ kind, range, text: own }) => {
    const opening = kind === 'html' ? own.lastIndexOf('<!--') : -1;
    return opening >= 0 && range.start + opening > lastClosing;
  });
}

/** Tells whether a place is in the page's own text: in no comment or footnote, and not fenced off. */
export function placesInSightOf(document: Document): (place: { range: Range }) => boolean {
  const { text, blocks } = document;
  const footnotes = [...text.matchAll(FOOTNOTE)]
    .map(({ index, 0: whole }) => ({ start: index, end: index + whole.length }))
    .filter(
      ({ start }) =>
        !blocks.some(({ kind, range }) => kind === 'code' && contains(range, { start, end: start })),
    );
  const hiddenFrom = unclosedCommentIn(document)?.range.start ?? Infinity;
  const aside = [...commentsOf(document), ...footnotes, { start: hiddenFrom, end: Infinity }];
  const isOpen = openPlacesOf(document);
  return ({ range }) =>
    isOpen({ range }) && !aside.some(({ start, end }) => start <= range.start && range.start < end);
}

/** What a reader sees of the blocks. */
function readingOf(document: Document, blocks: Block[]): string {
  const isInSight = placesInSightOf(document);
  return JSON.stringify(blocks.map((block) => [block.kind, block.text.trimEnd(), isInSight(block)]));
}

function landsInSight(document: Document, edit: TextEdit): boolean {
  const after = parseDocument(applyEdits(document.text, [edit]));
  const isAdded = ({ range }: Block): boolean =>
    edit.start <= range.start && range.start < edit.start + edit.text.length;
  const added = after.blocks.filter(isAdded);
  const rest = [...after.blocks.filter((block) => !isAdded(block)), ...after.definitions];
  return (
    added.length > 0 &&
    added.every(placesInSightOf(after)) &&
    readingOf(after, rest) === readingOf(document, [...document.blocks, ...document.definitions])
  );
}

/** The first of these insertions whose lines show as blocks of their own, with all else on the page as it was. */
export function firstInSight(document: Document, edits: TextEdit[]): TextEdit | undefined {
  return edits.find((edit) => landsInSight(document, edit));
}

/** A section at the end of the page, or further up where the end would hide it. */
export function newSectionEdit(document: Document, title: string, rows: string[]): TextEdit | undefined {
  const { text, blocks } = document;
  const titleLine = blocks.find(({ isTitle }) => isTitle)?.line;
  const sections = allSections(document.sections).filter(({ line }) => line !== titleLine);
  const level = sections.some((section) => section.level === 1) ? 1 : 2;
  const siblings = sections.filter((section) => section.level === level);
  // In an indexed bank the user's block closes the page, and ours ends before it.
  const closing = text.search(blockEnd('machine'));
  const places = [
    closing < 0 ? text.length : closing,
    unclosedCommentIn(document)?.range.start,
    siblings.at(-1)?.range.start,
    siblings[0]?.range.start,
  ];
  const { above, below } = headingGapsOf(document);
  const section = [`${'#'.repeat(level)} ${title}`, ...(below ? [''] : []), ...rows];
  return firstInSight(
    document,
    places.flatMap((at) =>
      at === undefined
        ? []
        : [...new Set([!above, false])].map((tight) => insertion(document, at, section, tight)),
    ),
  );
}

/** What stands on the block's first line before its text, such as an indent and a bullet. */
export function leadOf({ line, range }: Block, { text, lineStarts }: Document): string {
  return text.slice(lineStarts[line - 1], range.start);
}

/** -1 for a blank line. */
function indentAt(line: number, document: Document): number {
  return textOfLine(document, line).replaceAll('\t', '    ').search(/[^ >]/);
}

/** A table's last block may be its header, and an empty row is no block. */
export function endOfBlock({ kind, lastLine }: Block, { text, lineStarts }: Document): number {
  const { end } = lineRange(text, lineStarts, lastLine);
  if (kind !== 'row') return end;
  return end + (/^(?:(?:\r\n?|\n)[ \t>:-]*\|[ \t|:-]*(?![^\r\n]))*/.exec(text.slice(end))?.[0].length ?? 0);
}

/** The end of a list item, with all that is nested in it. */
export function endOfItem(item: Block, document: Document): number {
  const { blocks } = document;
  const indent = indentAt(item.line, document);
  let last = item;
  for (let at = blocks.indexOf(item) + 1, next = blocks[at]; next; next = blocks[++at]) {
    // A definition or footnote between them is no block.
    for (let line = last.lastLine + 1; line <= next.line; line++) {
      const own = indentAt(line, document);
      if (own >= 0 && own < indent + 2) return endOfBlock(last, document);
    }
    last = next;
  }
  return endOfBlock(last, document);
}
