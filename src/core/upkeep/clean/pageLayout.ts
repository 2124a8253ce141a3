import MarkdownIt, { type Token } from 'markdown-it';
import { findDate } from '../../base/dates';
import type { Block, Document } from '../../markdown/document';
import { headerEndOf } from '../../markdown/frontMatter';
import { isBoldLine } from '../../markdown/outline';
import { isStamp } from './vocabulary';

/** A run of whole lines. A `group` is what a bold line or a lead-in introduces. */
export interface Piece {
  kind: 'page' | 'section' | 'group' | 'table' | 'item' | 'row' | 'paragraph' | 'rule' | 'other';
  /** Lines count from 1. The blank lines after a piece are part of it. */
  line: number;
  lastLine: number;
  /** The heading, lead-in, header row or own text. */
  head?: Block;
  parent?: Piece;
  children: Piece[];
}

export interface PageLayout {
  document: Document;
  page: Piece;
  /** Each with its line ending. The first is empty, so that a line's number is its index. */
  lines: string[];
  /** The innermost piece of each line. */
  owners: Piece[];
}

const parser = new MarkdownIt({ html: true }).disable(['inline', 'text_join']);

/** Below the six levels of headings. */
const DEPTH = { datedBoldLine: 7, boldLine: 8, leadIn: 9 };

export const isBlank = (line = ''): boolean => line.trim() === '';

export function opensWithDate(text: string): boolean {
  const found = findDate(text.slice(0, 60), true);
  return found !== undefined && !/\p{L}/u.test(text.slice(0, found.start).replace(/\[x\]/i, ''));
}

function depthOf(block: Block, next: Token | undefined): number | undefined {
  if (isStamp(block.text)) return undefined;
  if (isBoldLine(block)) return findDate(block.text, true) ? DEPTH.datedBoldLine : DEPTH.boldLine;
  if (!next || !/list_open|table_open|fence/.test(next.type)) return undefined;
  const leadsIn = /[:：][*_\s]{0,4}$/.test(block.text) || /^(?:\*\*|__)/.test(block.text);
  return leadsIn || block.task || opensWithDate(block.text) ? DEPTH.leadIn : undefined;
}

/** A closing stamp or sign-off belongs to the page, not to the section that happens to be last. */
function footerLine(tops: Token[], blockAt: Map<number, Block>): number {
  let at = tops.length;
  while (tops[at - 1]?.type === 'paragraph_open') at -= 1;
  const lineOf = (token?: Token): number => (token?.map?.[0] ?? Infinity) + 1;
  const texts = tops.slice(at).map((token) => blockAt.get(lineOf(token))?.text ?? '');
  if (texts.some(opensWithDate) || texts.length === 0) return Infinity;
  if (tops[at - 1]?.type === 'hr') return lineOf(tops[at - 1]);
  return isStamp(texts.at(-1) ?? '') ? lineOf(tops.at(-1)) : Infinity;
}

/** Some logs have a line an entry and no list marks, which Markdown reads as one paragraph. */
function datedLinesOf(block: Block): Block[] {
  const rows = [...block.text.matchAll(/[^\r\n]+/g)];
  if (rows.length < 2 || !rows.every(([row]) => opensWithDate(row))) return [block];
  return rows.map(({ 0: text, index }, at) => {
    const range = { start: block.range.start + index, end: block.range.start + index + text.length };
    const spans = block.spans.filter(({ start, end }) => start >= range.start && end <= range.end);
    return {
      ...block,
      text,
      range,
      spans,
      line: block.line + at,
      lastLine: block.line + at,
      task: undefined,
    };
  });
}

function closeRanges(piece: Piece, owners: Piece[]): void {
  owners.fill(piece, piece.line, piece.lastLine + 1);
  piece.children.forEach((child, at) => {
    child.lastLine = (piece.children[at + 1]?.line ?? piece.lastLine + 1) - 1;
    closeRanges(child, owners);
  });
}

/** The page as pieces that can be taken out whole. Only the outermost lists are split into items. */
export function pageLayoutOf(document: Document): PageLayout {
  const { text, lineStarts, blocks } = document;
  const lines = ['', ...lineStarts.map((start, at) => text.slice(start, lineStarts[at + 1])).filter(Boolean)];
  const bodyStart = headerEndOf(document);
  const tokens = parser.parse(text.slice(0, bodyStart).replace(/[^\r\n]/g, ' ') + text.slice(bodyStart), {});
  const blockAt = new Map(blocks.toReversed().map((block) => [block.line, block]));
  const tops = tokens.filter(({ level, map }) => level === 0 && map);
  const following = new Map(tops.map((token, at) => [token, tops[at + 1]]));
  const footer = footerLine(tops, blockAt);

  const page: Piece = { kind: 'page', line: 1, lastLine: lines.length - 1, children: [] };
  let open: { piece: Piece; depth: number }[] = [];
  let table = page;
  const closeFrom = (depth: number): void => void (open = open.filter((outer) => outer.depth < depth));
  const add = (
    kind: Piece['kind'],
    line: number,
    head?: Block,
    parent = open.at(-1)?.piece ?? page,
  ): Piece => {
    const piece: Piece = { kind, line, lastLine: line, head, parent, children: [] };
    parent.children.push(piece);
    return piece;
  };
  const start = (kind: Piece['kind'], head: Block, depth: number): void => {
    closeFrom(depth);
    open.push({ piece: add(kind, head.line, head), depth });
  };

  for (const token of tokens) {
    const { type, level, map } = token;
    if (!map) continue;
    const line = map[0] + 1;
    const block = blockAt.get(line);
    if (line >= footer) {
      add('other', line, undefined, page);
      break;
    }
    if (type === 'list_item_open' && level === 1) add('item', line, block);
    else if (type === 'tr_open' && level === 2 && line > table.line) add('row', line, block, table);
    if (level > 0) continue;
    // A lead-in holds one list or table, and the code that follows.
    const hasContent = (open.at(-1)?.piece.children.length ?? 0) > 0;
    if (hasContent && type !== 'fence') closeFrom(DEPTH.leadIn);
    if (type === 'heading_open' && block) start('section', block, Number(token.tag.slice(1)));
    else if (type === 'table_open') table = add('table', line, block);
    else if (type === 'hr') {
      closeFrom(DEPTH.datedBoldLine);
      add('rule', line);
    } else if (type === 'paragraph_open' && block) {
      const rows = datedLinesOf(block);
      for (const row of rows) {
        const depth = depthOf(row, row === rows.at(-1) ? following.get(token) : undefined);
        if (depth) start('group', row, depth);
        else add('paragraph', row.line, row);
      }
    } else if (!type.endsWith('list_open')) add('other', line);
  }
  const owners = new Array<Piece>(lines.length).fill(page);
  closeRanges(page, owners);
  return { document, page, lines, owners };
}

export function linesFrom(first: number, last: number): number[] {
  return Array.from({ length: Math.max(0, last - first + 1) }, (_, at) => first + at);
}

/** The heading, lead-in or table header, without what it introduces. */
export function headLinesOf({ kind, line, head }: Piece): number[] {
  return head ? linesFrom(line, kind === 'table' ? line + 1 : head.lastLine) : [];
}
