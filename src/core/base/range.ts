/** UTF-16 offsets into a file's text; `end` is exclusive. */
export interface Range {
  start: number;
  end: number;
}

/** Lines and columns start at 1. */
export interface Position {
  line: number;
  column: number;
}

/** The offset at which each line starts. LF, CRLF and a lone CR all end a line, as in Markdown and the editor. */
export function lineStartsOf(text: string): number[] {
  const starts = [0];
  const ending = /\r\n?|\n/g;
  while (ending.test(text)) starts.push(ending.lastIndex);
  return starts;
}

export function positionAt(lineStarts: number[], offset: number): Position {
  let low = 0;
  let high = lineStarts.length - 1;
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if ((lineStarts[middle] ?? 0) <= offset) low = middle;
    else high = middle - 1;
  }
  return { line: low + 1, column: offset - (lineStarts[low] ?? 0) + 1 };
}

/** A line without its ending. */
export function lineRange(text: string, lineStarts: number[], line: number): Range {
  const start = lineStarts[line - 1] ?? text.length;
  let end = lineStarts[line] ?? text.length;
  while (end > start && (text[end - 1] === '\n' || text[end - 1] === '\r')) end -= 1;
  return { start, end };
}

export function overlaps(a: Range, b: Range): boolean {
  return a.start < b.end && b.start < a.end;
}

export function contains(outer: Range, inner: Range): boolean {
  return outer.start <= inner.start && inner.end <= outer.end;
}

/** The line ending for new lines in this text. */
export function lineEndingOf(text: string): string {
  return /\r\n?|\n/.exec(text)?.[0] ?? '\n';
}

export function textOfLine(
  { text, lineStarts }: { text: string; lineStarts: number[] },
  line: number,
): string {
  const { start, end } = lineRange(text, lineStarts, line);
  return line < 1 ? '' : text.slice(start, end);
}
