import type { Git } from '../base/ports';
import type { KeptFacts } from './keptFacts';

/** Older commits are left unread, as in a shallow clone. */
export const COMMIT_LIMIT = 50_000;

const CHANGE_OPTIONS = ['-z', '--raw', '--no-abbrev', '--root', '--relative'];
/** No path starts with a slash, so that marks the start of a commit. */
const COMMIT_FORMAT = '--format=/%H %P%n%as%n%s';

export const RAW_OPTIONS = [...CHANGE_OPTIONS, COMMIT_FORMAT];

export interface Change {
  status: 'added' | 'modified' | 'deleted' | 'renamed' | 'copied';
  path: string;
  /** The source of a rename or copy, and how alike the two are, in percent. */
  from?: string;
  similarity?: number;
  /** Before the change it was a regular file, not a link or a submodule. */
  wasFile: boolean;
  oldBlob: string;
  newBlob: string;
}

export interface Commit {
  id: string;
  parents: string[];
  /** The author's date, YYYY-MM-DD, which a rebase keeps. */
  date: string;
  subject: string;
  changes: Change[];
}

export interface Touch {
  commit: Commit;
  change: Change;
}

const STATUSES: Record<string, Change['status']> = { A: 'added', D: 'deleted', R: 'renamed', C: 'copied' };

/** Where the first blob's id starts in `:100644 100644 OLD NEW STATUS`. */
const BLOBS_AT = 15;

/** Nearly all of a long history is ASCII, which is read faster and kept in half the memory. */
const decoded = (bytes = ''): string =>
  /[\x80-\xff]/.test(bytes) ? Buffer.from(bytes, 'latin1').toString().normalize() : bytes;

function recordsOf(output: Buffer): [header: string, changes: string][] {
  const records = output.length > 0 ? output.toString('latin1', 1).split('\0/') : [];
  return records.map((record) => {
    const [header = ''] = record.split('\0', 1);
    return [header, record.slice(header.length + 1).trimStart()];
  });
}

function parseChanges(text: string): Change[] {
  const changes: Change[] = [];
  const fields = text.split('\0');
  for (let at = 0, field; (field = fields[at]); at += 1) {
    const newAt = field.indexOf(' ', BLOBS_AT) + 1;
    const codeAt = 2 * newAt - BLOBS_AT;
    const change: Change = {
      status: STATUSES[field.charAt(codeAt)] ?? 'modified',
      path: decoded(fields[++at]),
      wasFile: field.startsWith(':100'),
      oldBlob: field.slice(BLOBS_AT, newAt - 1),
      newBlob: field.slice(newAt, codeAt - 1),
    };
    if (change.status === 'renamed' || change.status === 'copied') {
      change.from = change.path;
      change.path = decoded(fields[++at]);
      change.similarity = Number(field.slice(codeAt + 1));
    }
    changes.push(change);
  }
  return changes;
}

function parseCommit(header: string, changes: string): Commit {
  const [ids = '', date = '', subject] = header.split('\n');
  const [id = '', ...parents] = ids.trim().split(' ');
  return { id, parents, date, subject: decoded(subject), changes: parseChanges(changes) };
}

/** Reads what `git log` and `git diff-tree` print under RAW_OPTIONS. */
export function parseCommits(output: Buffer): Commit[] {
  return recordsOf(output).map((record) => parseCommit(...record));
}

export const takesAway = ({ status, from }: Change, path: string): boolean =>
  status === 'deleted' || from === path;

export function shortId(commit: Commit): string {
  return commit.id.slice(0, 7);
}

export class History {
  private byPath: Map<string, Touch[]> | undefined;

  /** Newest first, and no parent before its child. Only exact renames are paired. */
  constructor(readonly commits: Commit[]) {}

  /** The commits that changed a path or renamed it away, newest first. */
  touches(path: string): Touch[] {
    return this.index().get(path) ?? [];
  }

  /** Every path that a commit has held. */
  paths(): string[] {
    return [...this.index().keys()];
  }

  /** The commits that `base` does not contain, also those merged in from older branches. */
  since(base: Commit): Commit[] {
    // A parent comes after its children, so one pass will do.
    const contained = new Set([base.id]);
    return this.commits.filter(({ id, parents }) => {
      if (!contained.delete(id)) return true;
      for (const parent of parents) contained.add(parent);
      return false;
    });
  }

  private index(): Map<string, Touch[]> {
    if (this.byPath) return this.byPath;
    const byPath = new Map<string, Touch[]>();
    const add = (path: string, touch: Touch): void => {
      const known = byPath.get(path);
      if (known) known.push(touch);
      else byPath.set(path, [touch]);
    };
    for (const commit of this.commits) {
      for (const change of commit.changes) {
        add(change.path, { commit, change });
        if (change.from) add(change.from, { commit, change });
      }
    }
    return (this.byPath = byPath);
  }
}

/** Each commit is given as its id and its parents. Exact renames need no file content, so this works in a partial clone too. */
async function readChanges(git: Git, commits: string[]): Promise<string[]> {
  const options = [
    '-r',
    '-M100%',
    '--ignore-submodules=none',
    '--always',
    '--encoding=UTF-8',
    '--format=/%H',
  ];
  const input = commits.map((ids) => `${ids}\n`).join('');
  const output = await git.run(['diff-tree', '--stdin', ...CHANGE_OPTIONS, ...options], { input });
  const records = output ? recordsOf(output) : [];
  return records.length === commits.length ? records.map(([, changes]) => changes) : [];
}

/** Git names the commits anew each time, so a rebase, a graft or a deepened clone needs no care here. */
export async function readHistory(git: Git, keeping: Promise<KeptFacts>): Promise<History | undefined> {
  const options = ['--date-order', '--encoding=UTF-8', `--max-count=${COMMIT_LIMIT}`, '--ignore-missing'];
  const [log, kept] = await Promise.all([
    git.run(['log', '-z', COMMIT_FORMAT, ...options, 'HEAD', '--']),
    keeping,
  ]);
  if (!log) return undefined;
  const headers = recordsOf(log).map(([header]) => header);
  // A subject may hold a secret, so only the changes go on the shelf.
  const idsOf = (header: string): string => header.slice(0, header.indexOf('\n')).trim();
  const commits = await kept.each({
    table: 'commits',
    items: headers,
    keyOf: (header) => header,
    async gather(items) {
      const gather = (fresh: string[]): Promise<string[]> => readChanges(git, fresh.map(idsOf));
      const changes = await kept.each({ table: 'changes', mayShelve: true, items, keyOf: idsOf, gather });
      return changes.size === items.length ? [...changes].map((record) => parseCommit(...record)) : [];
    },
  });
  return commits.size === headers.length ? new History([...commits.values()]) : undefined;
}

/** Subjects that say nothing about the work. */
const ROUTINE = /^(?:Merge |fixup!|squash!|Bump \S+ from |\w+\(deps(?:-dev)?\)|(?:wip|fix|update|typo)\W*$)/i;

export function isRoutine(subject: string): boolean {
  return ROUTINE.test(subject);
}
