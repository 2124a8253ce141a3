// An entry for a section that keeps its entries as a table's rows, or as paragraphs.
import type { TextEdit } from '../../base/edits';
import { textOfLine } from '../../base/range';
import type { Block, Document } from '../../markdown/document';
import { insertion } from '../../markdown/insertion';
import { isBoldLine, plainText } from '../../markdown/outline';
import { parseDocument } from '../../markdown/parse';
import { endOfBlock, leadOf } from '../../markdown/placement';
import { headingWordsOf } from './headingWords';
import { HOMES, isClosed } from './homes';

/** Columns that take the words of any kind of entry. Under "Area" or "Why" they would mislead. */
const ENTRY_COLUMN =
  /^(?:issue|problem|bug|task|step|item|action|feature|description|問題|课题|課題|タスク|任务|问题|内容|項目|项目|機能|功能|задача|проблема|описание|problema|tarefa|tarea|tâche|problème|descri\p{L}+)s?$/u;

const cellsOf = (row: string): string[] =>
  row
    .replace(/^\s*\||(?<!\\)\|\s*$/g, '')
    .split(/(?<!\\)\|/)
    .map((cell) => cell.trim());

/** What a row says, unless another of its cells marks that as finished. */
export function openCellsOf(row: string): string[] {
  const cells = cellsOf(row);
  const closed = cells.filter((cell) => isClosed(headingWordsOf(plainText(cell))));
  return cells
    .filter((cell) => closed.every((other) => other === cell))
    .map((cell) => cell.replaceAll('\\|', '|'));
}

function isEntryColumn(header: string): boolean {
  const name = plainText(header).toLowerCase();
  const isKind = Object.values(HOMES).some(({ isHeading }) => isHeading(name));
  return ENTRY_COLUMN.test(name) || (isKind && !name.includes(' '));
}

/** The other cells stay empty, apart from a running number. */
function tableRows(document: Document, last: Block, entries: string[]): string[] | undefined {
  const header = last.parent?.kind === 'row' ? last.parent : last;
  const names = cellsOf(textOfLine(document, header.line));
  const column = names.findIndex(isEntryColumn);
  const model = textOfLine(document, last.line);
  if (column < 0 || !model.startsWith('|')) return undefined;
  const [first = ''] = cellsOf(model);
  const serial = /^\d{1,3}$/.test(first) ? Number(first) : undefined;
  return entries.map((entry, at) => {
    const cells = names.map((_name, place) => {
      if (place === column) return entry.replace(/(?<!\\)\|/g, '\\|');
      return place === 0 && serial !== undefined ? String(serial + at + 1) : '';
    });
    return `|${cells.map((cell) => (cell ? ` ${cell} ` : ' ')).join('|')}|`;
  });
}

/** One paragraph introduces a list, or stands in for it. Several are the entries themselves. */
function isProse(own: Block[], document: Document): boolean {
  const isEntry = (block: Block): boolean =>
    block.kind === 'paragraph' &&
    leadOf(block, document) === '' &&
    !isBoldLine(block) &&
    !/[:：][*_\s]*$/.test(block.text);
  return own.length > 1 && own.every(isEntry);
}

/** None for an item of several lines, which only a list holds together. */
export function unlistedEdits(document: Document, own: Block[], items: string[][]): TextEdit[] {
  const shown = own.filter(({ kind }) => kind !== 'html');
  const entries = items.flat();
  // Of several tables, the later ones tend to hold what is old.
  const header = shown.find(({ kind }) => kind === 'row');
  const row = header && (shown.findLast(({ kind, parent }) => kind === 'row' && parent === header) ?? header);
  const last = row ?? shown.at(-1);
  if (!last || entries.length > items.length || shown.some(({ kind }) => kind === 'item')) return [];
  const end = endOfBlock(last, document);
  if (row) {
    const rows = tableRows(document, row, entries);
    return rows ? [insertion(document, end, rows, true)] : [];
  }
  const text = entries.join('\n\n');
  const readsAsProse = parseDocument(`\n${text}`).blocks.every(
    ({ kind, task }) => kind === 'paragraph' && !task,
  );
  return readsAsProse && isProse(shown, document) ? [insertion(document, end, text.split('\n'))] : [];
}
