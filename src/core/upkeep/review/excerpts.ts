// Lines as a review shows them. A whole file is masked before it is cut up, since a secret is known by what surrounds it.
import { applyEdits, type TextEdit } from '../../base/edits';
import { findHiddenCharacters } from '../../base/hiddenText';
import { lineRange, lineStartsOf, positionAt, textOfLine, type Range } from '../../base/range';
import { rememberingFor } from '../../base/remembering';
import { withoutSecrets } from '../../base/secrets/mask';
import { editsBetween, wordEditsBetween } from '../../changes/editsBetween';
import type { Document } from '../../markdown/document';
import { rangeAfter } from './decisions';
import type { Item } from './items';

export interface Piece {
  text: string;
  isMarked?: boolean;
}

export interface Row {
  /** Absent where earlier decisions may have moved it. */
  line?: number;
  pieces: Piece[];
  isContext: boolean;
}

/** A run of lines before and after, with the words that differ marked. A side that has no lines has no pieces. */
export interface Difference {
  before: Piece[];
  after: Piece[];
}

const CONTEXT = 2;
const MASK = '[secret]';

const maskedWhole = rememberingFor(({ text }: Document) => withoutSecrets(text));

const hasSecret = (document: Document): boolean => maskedWhole(document) !== document.text;

/** `text` is the document's, or an edited one. */
const masked = (document: Document, text: string): string =>
  hasSecret(document) ? withoutSecrets(text) : text;

const withLines = (text: string): { text: string; lineStarts: number[] } => ({
  text,
  lineStarts: lineStartsOf(text),
});

const codesOf = (run: string): string =>
  [...run]
    .map((each) => `‹U+${(each.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, '0')}›`)
    .join('');

/** Cuts a text at its marks, and spells out the characters that cannot be seen. */
function piecesOf(text: string, marks: Range[]): Piece[] {
  const hidden = findHiddenCharacters(text).map(({ range }) => range);
  const cuts = [
    ...new Set([0, text.length, ...[...marks, ...hidden].flatMap(({ start, end }) => [start, end])]),
  ].sort((a, b) => a - b);
  return cuts.slice(1).map((end, at) => {
    const start = cuts[at] ?? 0;
    const isIn = (range: Range): boolean => range.start <= start && end <= range.end;
    const part = text.slice(start, end);
    return { text: hidden.some(isIn) ? codesOf(part) : part, isMarked: marks.some(isIn) };
  });
}

/** The lines of a range, among `context` others on each side. `shown` is the text with its secrets masked. */
export function rowsAt(text: string, shown: string, range: Range, context: number): Required<Row>[] {
  const [real, safe] = [withLines(text), withLines(shown)];
  const lineAt = (offset: number): number => positionAt(real.lineStarts, offset).line;
  const [first, last] = [lineAt(range.start), lineAt(Math.max(range.start, range.end - 1))];
  const rows: Required<Row>[] = [];
  for (
    let line = Math.max(1, first - context);
    line <= Math.min(real.lineStarts.length, last + context);
    line += 1
  ) {
    const own = lineRange(text, real.lineStarts, line);
    const row = textOfLine(safe, line);
    const [start, end] = [Math.max(range.start, own.start), Math.min(range.end, own.end)];
    const words = text.slice(start, Math.max(start, end));
    const isAsWritten = row === textOfLine(real, line);
    const marked = isAsWritten || row.includes(words) ? words : MASK;
    const at = isAsWritten ? start - own.start : row.indexOf(marked);
    const marks = words !== '' && at >= 0 ? [{ start: at, end: at + marked.length }] : [];
    rows.push({ line, pieces: piecesOf(row, marks), isContext: line < first || line > last });
  }
  const isShown = ({ pieces, isContext }: Row): boolean => !isContext || pieces.length > 0;
  return rows.slice(rows.findIndex(isShown), rows.findLastIndex(isShown) + 1);
}

/** A finding's lines as the edits leave them, numbered as in the file, which is not written yet. */
export function excerptOf({ document, range, finding }: Item, edits: TextEdit[]): Row[] {
  const text = applyEdits(document.text, edits);
  const rows = rowsAt(text, masked(document, text), rangeAfter(range, edits), CONTEXT);
  const shift = finding.line - (rows.find(({ isContext }) => !isContext)?.line ?? finding.line);
  return rows.map((row) => ({ ...row, line: row.isContext ? undefined : row.line + shift }));
}

/** Those of its first line, by which a list can name the finding. */
export const markedWordsOf = ({ document, range }: Item): Piece[] =>
  (rowsAt(document.text, maskedWhole(document), range, 0)[0]?.pieces ?? [])
    .filter(({ isMarked }) => isMarked)
    .map(({ text }) => ({ text }));

/** Whether these lines, as the edits leave them, have a mask in the place of something. */
export function showsSecret(document: Document, lines: Range, edits: TextEdit[]): boolean {
  if (!hasSecret(document)) return false;
  const text = applyEdits(document.text, edits);
  const [real, safe] = [withLines(text), withLines(withoutSecrets(text))];
  return rowsAt(text, text, rangeAfter(lines, edits), 0).some(
    ({ line }) => textOfLine(real, line) !== textOfLine(safe, line),
  );
}

/** Between two edited texts of a document. */
export function differencesOf(document: Document, earlier: string, later: string): Difference[] {
  const before = masked(document, earlier);
  const unended = (lines: string): string => lines.replace(/\r\n?/g, '\n').replace(/\n$/, '');
  return editsBetween(before, masked(document, later)).map(({ start, end, text }) => {
    const [old, fresh] = [unended(before.slice(start, end)), unended(text)];
    const words = wordEditsBetween(old, fresh);
    let shift = 0;
    const added = words.map((edit) => {
      const at = edit.start + shift;
      shift += edit.text.length - (edit.end - edit.start);
      return { start: at, end: at + edit.text.length };
    });
    return {
      before: piecesOf(old, fresh === '' ? [] : words),
      after: piecesOf(fresh, old === '' ? [] : added),
    };
  });
}
