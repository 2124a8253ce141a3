import type { Message } from '../../core/base/message';
import type { ReflogMark, Watch } from '../../core/base/ports';

/** One file's part in an operation. Bytes are named by their SHA-256; null means that there was no file. */
export interface FileRecord {
  path: string;
  before: string | null;
  after: string | null;
  /** The permission bits that it had before. */
  mode?: number;
  /** The target of the symbolic link that was deleted. */
  link?: string;
  /** The edit went to an unsaved buffer, and the file under it held these bytes. */
  underBuffer?: string;
}

/** An entry of the journal. Readers skip kinds that they do not know and keep fields that they do not know. */
export interface Operation {
  /** `plan` is a change plan that we applied, `seen` a snapshot of the bank, `guard` the loss guard's memory. */
  kind: string;
  time: string;
  title: Message;
  /** `started` outlives its writer only when that was interrupted. */
  state: 'started' | 'done' | 'undone';
  /** When the files became as they were before it. */
  undoneAt?: string;
  files: FileRecord[];
  /** The folders that it created, relative to the root. */
  folders: string[];
  /** Pruning spares it. */
  pinned?: boolean;
  /** In a `seen` entry: it was taken for the user's own change. */
  byUser?: boolean;
  /** In a `seen` entry: the editor saved an edit that was not typed, and `before` is the text at its start. */
  isStreamed?: boolean;
  /** In the `guard` entry, by path. */
  watches?: Record<string, Watch>;
  /** In the `guard` entry: how far the watches account for HEAD's reflog. */
  mark?: ReflogMark;
}

/** Undefined when the text is damaged. */
export function parseOperation(text: string): Operation | undefined {
  try {
    const operation = JSON.parse(text) as Operation;
    const strings = [operation.kind, operation.state, operation.title.template, ...operation.folders];
    const sound =
      strings.every((each) => typeof each === 'string') &&
      Array.isArray(operation.title.args) &&
      operation.files.every(isFileRecord);
    return sound ? operation : undefined;
  } catch {
    return undefined;
  }
}

function isFileRecord({ path, before, after }: FileRecord): boolean {
  return (
    typeof path === 'string' && [before, after].every((hash) => hash === null || /^[0-9a-f]{64}$/.test(hash))
  );
}
