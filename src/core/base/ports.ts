import type { Message } from './message';

/** Text comes without its byte order mark and with its line endings as they are. */
export type FileContent =
  | { kind: 'text'; text: string; isUtf16?: boolean }
  | { kind: 'missing' }
  | { kind: 'unreadable'; reason: Message; bytes?: number };

export type EntryKind = 'file' | 'folder';

export interface Entry {
  name: string;
  kind: EntryKind;
  /** A symbolic link; `kind` is that of its target. */
  link: boolean;
}

/**
 * Paths are relative to the project root and use `/`; the root itself is ''.
 * Nothing outside the root is reached, through `..` or through a link. No method rejects.
 */
export interface Files {
  read(path: string): Promise<FileContent>;
  list(folder: string): Promise<Entry[]>;
  kindOf(path: string): Promise<EntryKind | undefined>;
  /** The path with its links followed, whether or not a file is there. Absent where there are no links. */
  realPath?: (path: string) => string;
  /** Of the bytes on disk. Undefined where there is no file. */
  sha256?: (path: string) => string | undefined;
  /** Stands for the bytes on disk, without reading them. Undefined for a file that is gone or was written just now. */
  stampOf?: (path: string) => string | undefined;
  /** The same files, told which stand in for links, so that they never ask git. */
  withStandIns?: (paths: string[]) => Files;
  /** Absent where the system has no such mark. */
  isExecutable?: (path: string) => boolean;
}

interface GitOptions {
  input?: string;
  allowExit?: number;
  /** Runs it in this submodule or nested repository of the project. */
  folder?: string;
  /** Git answered, but complained of something, such as a file that it could not open. */
  onComplaint?: () => void;
  /** Git refused, since another user owns the repository in that folder. */
  onDistrust?: (folder: string) => void;
}

export interface Git {
  /** Runs read-only git in the project root. Undefined means that it failed, so the answer is unknown. */
  run(args: string[], options?: GitOptions): Promise<Buffer | undefined>;
}

export type GitCall = Parameters<Git['run']>;

/** One version of a file. Equal bytes have equal ids. */
export interface Copy {
  id: string;
  text: string;
}

/** A loss that awaits Restore or Keep. */
export interface OpenLoss {
  reason: Message;
  /** The snapshot or commit that holds the text. */
  before: string;
  /** The snapshot that first lacked it; null for a deletion. */
  after: string | null;
  /** No commit holds the text. */
  onlyCopy: boolean;
  /** The snapshots that hold what the file lost again meanwhile. */
  later?: string[];
}

/** What one commit did to one page. */
export interface PageChange {
  id: string;
  /** The commit's parent, or the one that it amends. */
  base: string;
  /** These two outlast a rebase. */
  authoredAt: string;
  subject: string;
  /** The page's blobs; absent where there was no page. */
  from?: string;
  to?: string;
}

/** A loss in a commit that was made in this work tree. */
export interface CommittedLoss extends Omit<OpenLoss, 'after' | 'later'> {
  change: PageChange;
}

/** A place in HEAD's reflog. */
export interface ReflogMark {
  /** Empty while there is no reflog. */
  entry: string;
  seconds: number;
}

/** What the loss guard remembers of one bank file. */
export interface Watch {
  /** The last snapshot; null when the file was gone. */
  latest: string | null;
  time: string;
  /** The file's blob in HEAD at that time. */
  committed?: string;
  /** The user or one of our plans has changed the file since that blob. */
  chosen?: boolean;
  /** The version that they chose. It can reach the disk later, from an unsaved buffer or a stash. */
  accepted?: string;
  loss?: OpenLoss;
  committedLosses?: CommittedLoss[];
  /** Of a deleted file: its last snapshot, its blob in HEAD then, and whether the user or a plan deleted it. */
  gone?: { copy?: string; committed?: string; isChosen?: boolean };
  /** The permission bits that it last had. */
  mode?: number;
  /** It is no page, so it raises no loss. It comes back with its folder. */
  isAttachment?: boolean;
  /** The file is there, but no copy of it is kept. */
  isTooLarge?: boolean;
}

/** A plan of which only part is in place, because its writer was stopped. */
export interface Interruption {
  title: Message;
  /** When it began. */
  time: string;
  paths: string[];
}

/** A read-only view of the snapshot store, and of the disk beneath unsaved text. No method rejects. */
export interface Snapshots {
  watches(): Promise<ReadonlyMap<string, Watch>>;
  textOf(id: string): Promise<string | undefined>;
  /** Null when there is no file; undefined when it cannot be read. */
  saved(path: string): Promise<Copy | null | undefined>;
  /** Git has stopped within a merge, rebase, cherry-pick or revert. */
  isMerging(): Promise<boolean>;
  interruption(): Promise<Interruption | undefined>;
  /** How far the watches account for the reflog. */
  lastSnapshot(): Promise<ReflogMark | undefined>;
  /** How far a check has found its commits harmless. */
  lastCheck(): Promise<ReflogMark | undefined>;
}

/** The folder by which a plan names the verdicts in the local store. No project has it, since Windows forbids the name. */
export const LOCAL_LEDGER = '<local store>/verdicts';

/** All that the core can see. */
export interface Workspace {
  /** The name of the root folder. */
  name: string;
  files: Files;
  /** The home folder, for the agents' own settings and global rules. No path from the project is looked up there. */
  userFiles?: Files;
  /** Absent where git must not run, as in an untrusted window. */
  git?: Git;
  /** Without it, no loss is reported. */
  snapshots?: Snapshots;
  /** Those of the files that these new pages must not quote, since git or their permissions protect them better. */
  tooPrivateFor?: (pages: string[], files: string[]) => Promise<string[]>;
  /** The files of LOCAL_LEDGER. One that cannot be read has no text. */
  localLedger?: () => Promise<{ name: string; text?: string }[]>;
  /** In a linked worktree: the full path of a bank that the main one has, and that git does not hand on. */
  bankInMainWorktree?: () => Promise<string | undefined>;
  /** YYYY-MM-DD. */
  today: string;
  /** Awaited between the steps of long work, so that other work gets a turn. It rejects to cancel. */
  pause?: () => Promise<void>;
}
