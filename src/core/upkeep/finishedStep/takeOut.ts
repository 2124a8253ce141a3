// A list item leaves its page with all that is nested in it.
import { applyEdits, type TextEdit } from '../../base/edits';
import { contains, positionAt, textOfLine, type Range } from '../../base/range';
import { indentOf, withoutLines } from '../../check/fixes/looseLines';
import type { Block, Document } from '../../markdown/document';
import { parseDocument } from '../../markdown/parse';
import { endOfItem, leadOf, placesInSightOf } from '../../markdown/placement';

const BULLET = /^[ \t]*(?:[-*+]|\d+[.)])[ \t]+$/;
const TAB = 4;

export interface TakenOut {
  range: Range;
  /** Without its bullet, and the indent that goes with that. */
  rows: string[];
  /** The page without it. */
  rest: Document;
}

/** Tabs beyond the indent stay, since they can be code. */
function outdented(row: string, width: number): string {
  let [at, column] = [0, 0];
  for (; column < width && /[ \t]/.test(row.charAt(at)); at++)
    column += row[at] === '\t' ? TAB - (column % TAB) : 1;
  return ' '.repeat(Math.max(0, column - width)) + row.slice(at);
}

/** Each later step of its list takes the number of the one before it. */
function renumbering(document: Document, item: Block): TextEdit[] {
  const numberOf = (block: Block): TextEdit | undefined => {
    const found = /\d+/.exec(leadOf(block, document));
    const start = (document.lineStarts[block.line - 1] ?? 0) + (found?.index ?? 0);
    return found ? { start, end: start + found[0].length, text: found[0] } : undefined;
  };
  const nextAfter = (block: Block): Block | undefined => {
    const end = endOfItem(block, document);
    return document.blocks.find(({ range }) => range.start > end);
  };
  const edits: TextEdit[] = [];
  for (
    let before = item, next = nextAfter(item);
    next?.parent === item.parent;
    before = next, next = nextAfter(next)
  ) {
    const [given, own] = [numberOf(before), next?.kind === 'item' && numberOf(next)];
    if (!next || !given || !own) break;
    edits.push({ ...own, text: given.text });
  }
  return edits;
}

const readingOf = (blocks: Block[]): string =>
  JSON.stringify(blocks.map(({ kind, text, parent }) => [kind, text.trimEnd(), parent?.text]));

/** Undefined where the rest of the page would read differently. */
export function takeOut(document: Document, item: Block): TakenOut | undefined {
  const { text, blocks, lineStarts } = document;
  const lead = leadOf(item, document);
  // A comment above it would pass to the next line.
  const isCommented = blocks.some(({ kind, lastLine }) => kind === 'html' && lastLine === item.line - 1);
  if (item.kind !== 'item' || !BULLET.test(lead) || isCommented || !placesInSightOf(document)(item))
    return undefined;

  const range = { start: item.range.start, end: endOfItem(item, document) };
  const last = positionAt(lineStarts, range.end).line;
  const isBlank = (line: number): boolean => textOfLine(document, line).trim() === '';
  const first = item.line > 1 && isBlank(item.line - 1) && isBlank(last + 1) ? item.line - 1 : item.line;
  const rest = parseDocument(
    applyEdits(text, [withoutLines(document, first, last), ...renumbering(document, item)]),
  );
  const staying = blocks.filter((block) => !contains(range, block.range));
  if (readingOf(rest.blocks) !== readingOf(staying)) return undefined;

  const [own = '', ...nested] = text.slice(range.start, range.end).split(/\r\n?|\n/);
  const width = indentOf(lead.replace(/\S/g, ' '));
  return { range, rows: [own, ...nested.map((row) => outdented(row, width))], rest };
}
