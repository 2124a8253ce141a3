import { diffLines, diffWordsWithSpace, type Change } from 'diff';
import type { TextEdit } from '../base/edits';
import type { FileChange } from './plan';

const TIME_LIMIT_MS = 2000;

/** The runs of lines in which two texts differ, so that an editor keeps its cursor and a preview stays small. */
export const editsBetween = (before: string, after: string): TextEdit[] =>
  editsOf(before, after, diffLines(before, after, { timeout: TIME_LIMIT_MS }));

export const wordEditsBetween = (before: string, after: string): TextEdit[] =>
  editsOf(before, after, diffWordsWithSpace(before, after, { timeout: TIME_LIMIT_MS }));

/** The same change as one edit of the text makes, in the words that differ. */
export const wordEditsIn = (whole: string, { start, end, text }: TextEdit): TextEdit[] =>
  wordEditsBetween(whole.slice(start, end), text).map((edit) => ({
    ...edit,
    start: edit.start + start,
    end: edit.end + start,
  }));

function editsOf(before: string, after: string, parts: Change[] | undefined): TextEdit[] {
  if (!parts) return [{ start: 0, end: before.length, text: after }];
  const edits: TextEdit[] = [];
  let position = 0;
  for (const { added, removed, value } of parts) {
    const end = added ? position : position + value.length;
    const last = edits.at(-1);
    if (added || removed) {
      const text = added ? value : '';
      if (last?.end === position) Object.assign(last, { end, text: last.text + text });
      else edits.push({ start: position, end, text });
    }
    position = end;
  }
  return edits;
}

/** What turns one text of a file into another. Undefined stands for no file, and is the answer for equal texts. */
export function changeBetween(path: string, before?: string, after?: string): FileChange | undefined {
  if (before === after) return undefined;
  if (before === undefined) return { kind: 'create', path, text: after ?? '' };
  if (after === undefined) return { kind: 'delete', path, expected: before };
  return { kind: 'edit', path, expected: before, edits: editsBetween(before, after) };
}
