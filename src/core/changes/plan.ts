import { applyEdits, type TextEdit } from '../base/edits';
import { indexBy } from '../base/grouping';
import type { Message } from '../base/message';

/**
 * `expected` is the whole text that the change was planned against; any other text refuses the plan.
 * `movedFrom` names the files whose text arrives in this one. The writer refuses a move in which that text would lose
 * its protection, and gives a new file their permissions and the encoding of the first.
 * A file that `mayBeGone` can have been deleted by another writer meanwhile.
 */
export type FileChange =
  | { kind: 'create'; path: string; text: string; executable?: boolean; movedFrom?: string[] }
  | { kind: 'edit'; path: string; expected: string; edits: TextEdit[]; movedFrom?: string[] }
  | { kind: 'delete'; path: string; expected: string; mayBeGone?: boolean };

/** What a command wants to write. A path occurs at most once. */
export interface ChangePlan {
  title: Message;
  changes: FileChange[];
  /** What the user should know, such as why a file is left alone. */
  notes: Message[];
}

/** One part of a plan. */
export type Changes = Omit<ChangePlan, 'title'>;

/** Says in each change where its text comes from. A move is a source and its destination. */
export function withOrigins(changes: FileChange[], moves: Iterable<[string, string]>): FileChange[] {
  const byDestination = indexBy([...moves], ([, destination]) => destination);
  return changes.map((change) => {
    const movedFrom = byDestination.get(change.path)?.map(([source]) => source);
    return movedFrom && change.kind !== 'delete' ? { ...change, movedFrom: [...new Set(movedFrom)] } : change;
  });
}

export function textBefore(change: FileChange): string | undefined {
  return change.kind === 'create' ? undefined : change.expected;
}

export function textAfter(change: FileChange): string | undefined {
  if (change.kind === 'delete') return undefined;
  return change.kind === 'create' ? change.text : applyEdits(change.expected, change.edits);
}
