import type { Range } from './range';

export interface TextEdit extends Range {
  text: string;
}

/** The edits must not overlap. */
export function applyEdits(text: string, edits: TextEdit[]): string {
  let result = '';
  let position = 0;
  for (const edit of edits.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    if (edit.start < position) throw new Error('Edits overlap.');
    result += text.slice(position, edit.start) + edit.text;
    position = edit.end;
  }
  return result + text.slice(position);
}
