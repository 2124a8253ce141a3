// A long section is ranked, and can be printed, in pieces.
import { rememberingFor } from '../../base/remembering';
import type { Block, Document } from '../../markdown/document';
import { ancestorsOf } from '../../markdown/outline';
import type { Passage } from '../context/passages';

/** A line, or some sentences of a very long one. */
export interface Row {
  line: number;
  text: string;
}

export interface Piece {
  rows: Row[];
  /** The rows that it cannot be read without: parent items, a table's header, the fences of its code. */
  frame: Row[];
  /** It starts inside an item, paragraph or code block of the piece before it. */
  isSequel: boolean;
}

/** A piece that has grown to so many characters ends at the next such place. */
const ENDS = { outerBlock: 300, sentence: 350, block: 600, row: 1000 };
const LONGEST_ROW = 600;
const SENTENCES = new RegExp(
  `[^]{200,${LONGEST_ROW}}?(?:[.;!?] |[。；！？])|[^]{1,${LONGEST_ROW}}(?: |$)|[^]{1,${LONGEST_ROW}}`,
  'gu',
);

const blocksByLine = rememberingFor(({ blocks }: Document) => {
  const byLine = new Map<number, Block>();
  for (const block of blocks)
    for (let line = block.line; line <= block.lastLine; line++) byLine.set(line, block);
  return byLine;
});

function linesFraming(block: Block): number[] {
  const leads = ancestorsOf(block).flatMap(({ kind, line }) => (kind === 'row' ? [line, line + 1] : [line]));
  return block.kind === 'code' ? [...leads, block.line, block.lastLine] : leads;
}

function endBefore(row: Row, block: Block | undefined, previous: Block | undefined): number {
  if (block?.kind === 'code' && row.text.trim() === '') return ENDS.block;
  if (block?.line !== row.line || block === previous || block.parent === previous) return ENDS.row;
  return block.parent?.kind === 'item' ? ENDS.block : ENDS.outerBlock;
}

/** They hold every row under the heading, in order. There is always one. */
export function piecesOf({ file, line, lines, headingLines }: Passage): Piece[] {
  const blocks = file.document ? blocksByLine(file.document) : new Map<number, Block>();
  const firstRows = new Map<number, Row>();
  let piece: Piece = { rows: [], frame: [], isSequel: false };
  const pieces = [piece];
  let size = 0;
  let previous: Block | undefined;
  for (let at = headingLines; at < lines.length; at++) {
    const whole = lines[at] ?? '';
    const block = blocks.get(line + at);
    for (const text of whole.length > LONGEST_ROW ? (whole.match(SENTENCES) ?? []) : [whole]) {
      const row = { line: line + at, text };
      const isLineStart = !firstRows.has(row.line);
      if (isLineStart) firstRows.set(row.line, row);
      const end = isLineStart ? endBefore(row, block, previous) : ENDS.sentence;
      const isSequel = end !== ENDS.outerBlock;
      // The tail of one item is not joined to the next.
      if (size >= end || (piece.isSequel && !isSequel)) {
        pieces.push((piece = { rows: [], frame: [], isSequel }));
        size = 0;
      }
      piece.rows.push(row);
      size += text.length;
      previous = block ?? previous;
    }
  }
  return pieces.map(({ rows: own, isSequel }) => {
    const framing = [...new Set(own.flatMap((row) => blocks.get(row.line) ?? []))].flatMap(linesFraming);
    const frame = [...new Set(framing)].flatMap((at) => firstRows.get(at) ?? []);
    return { rows: own, frame: frame.filter((row) => !own.includes(row)), isSequel };
  });
}
