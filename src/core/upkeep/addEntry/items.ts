// An entry's text as list items.
import { parseDocument } from '../../markdown/parse';

const BULLET = /^ ?(?:[-*+•]|\d{1,3}[.)])[ \t]+(?=\S)|^(?=\[[ xX]\] )/;

/** Which rows are code, and the row that closes a fence which they leave open. */
function codeIn(rows: string[]): { isCode: (at: number) => boolean; closing: string[] } {
  // The blank line keeps a leading rule from being read as front matter.
  const { blocks, unclosedFenceAt } = parseDocument(['', ...rows].join('\n'));
  const [, lead = '', fence] = /^(.*?)(`{3,}|~{3,})/.exec(rows[(unclosedFenceAt ?? 0) - 2] ?? '') ?? [];
  return {
    isCode: (at) =>
      blocks.some(({ kind, line, lastLine }) => kind === 'code' && line <= at + 2 && at + 2 <= lastLine),
    closing: fence ? [lead.replace(/[^>\t]/g, ' ') + fence] : [],
  };
}

const outdented = (row: string, width: number): string => row.slice(Math.min(width, row.search(/[^ \t]|$/)));

/** Outside code no row can start a section, and a fence that is left open is closed. */
function tamed(rows: string[]): string[] {
  const { isCode, closing } = codeIn(rows);
  return [
    ...rows.map((row, at) => (isCode(at) ? row : row.replace(/^(\s*)(?=#{1,6}\s|[=-]+\s*$)/, '$1\\'))),
    ...closing,
  ];
}

/** The rows of each item, without its bullet. A text that is a list gives its items, and any other is one item. */
export function itemsOf(text: string): string[][] {
  const given = text
    .replace(/^\s*[\r\n]/, '')
    .trimEnd()
    .split(/\r\n?|\n/);
  const indent = given[0]?.search(/\S/) ?? 0;
  const rows = given.map((row) => outdented(row, indent));
  if (!BULLET.test(rows[0] ?? '')) return [tamed(rows)];
  const { isCode } = codeIn(rows);
  const starts = rows.flatMap((row, at) => {
    const opensItem = BULLET.test(row) && (!isCode(at) || /^(?:```|~~~)/.test(row.replace(BULLET, '')));
    return at === 0 || opensItem ? [at] : [];
  });
  return starts.map((start, at) => {
    const [first = '', ...rest] = rows.slice(start, starts[at + 1]);
    const width = BULLET.exec(first)?.[0].length ?? 0;
    const own = [first.slice(width), ...rest.map((row) => outdented(row, width))];
    return tamed(own.slice(0, own.findLastIndex((row) => row.trim()) + 1));
  });
}

export interface ListStyle {
  /** What stands before the first new item's text: its indent, and its bullet or number. */
  lead: string;
  /** By how much the numbers rise. */
  step?: number;
  /** A box or its like, with its space. */
  mark?: string;
  isLoose?: boolean;
}

/** A mark in front of a fence would turn its code into prose. */
function takesMark(row: string): boolean {
  const [item] = parseDocument(`- ${row}`).blocks;
  const isMarked = item?.task !== undefined && item.task.mark.start === item.range.start;
  return !isMarked && !/^(?:```|~~~)/.test(row);
}

export function listRows(items: string[][], style: ListStyle = { lead: '- ' }): string[] {
  const { lead, step = 1, mark = '', isLoose } = style;
  return items.flatMap(([first = '', ...rest], at) => {
    const bullet = lead.replace(/\d+/, (number) =>
      String(Number(number) + at * step).padStart(number.length, '0'),
    );
    const indent = bullet.replace(/\S/g, ' ');
    return [
      ...(isLoose && at > 0 ? [''] : []),
      bullet + (mark && takesMark(first) ? mark : '') + first,
      ...rest.map((row) => (row.trim() ? indent + row : '')),
    ];
  });
}
