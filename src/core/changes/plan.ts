import type { Message } from '../message';
import type { Range } from '../text/range';

export interface TextEdit extends Range {
  text: string;
}

/**
 * `expected` is the whole text that the change was planned against; any other text refuses the plan.
 * A file takes the encoding and mode of the one that it is `movedFrom`.
 */
export type FileChange =
  | { kind: 'create'; path: string; text: string; executable?: boolean; movedFrom?: string }
  | { kind: 'edit'; path: string; expected: string; edits: TextEdit[] }
  | { kind: 'delete'; path: string; expected: string };

/** What a command wants to write. A path occurs at most once. */
export interface ChangePlan {
  title: Message;
  changes: FileChange[];
  /** What the user should know, such as why a file is left alone. */
  notes: Message[];
}

/** One part of a plan. */
export type Changes = Omit<ChangePlan, 'title'>;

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

export function textBefore(change: FileChange): string | undefined {
  return change.kind === 'create' ? undefined : change.expected;
}

export function textAfter(change: FileChange): string | undefined {
  if (change.kind === 'delete') return undefined;
  return change.kind === 'create' ? change.text : applyEdits(change.expected, change.edits);
}
