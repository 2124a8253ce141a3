const FENCE = /^ {0,3}(`{3,}(?=[^`]*$)|~{3,})(.*)$/s;

/** For reading line by line without a parser: the marks of the fence that is open after `line`, or ''. */
export function fenceAfter(open: string, line: string): string {
  const [, marks = '', info = ''] = FENCE.exec(line) ?? [];
  if (!open) return marks;
  return marks.startsWith(open) && info.trim() === '' ? '' : open;
}
