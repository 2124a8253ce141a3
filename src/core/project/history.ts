import type { Git } from '../base/ports';
import { READ_HISTORY } from './openingCalls';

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
export const BLOBS_AT = 15;

/** Nearly all of a long history is ASCII, which is read faster and kept in half the memory. */
const decoded = (bytes = ''): string =>
  /[\x80-\xff]/.test(bytes) ? Buffer.from(bytes, 'latin1').toString().normalize() : bytes;

/** Reads what `git log` and `git diff-tree` print under RAW_OPTIONS. */
export function parseCommits(output: Buffer): Commit[] {
  const commits: Commit[] = [];
  const fields = output.toString('latin1').split('\0');
  let changes: Change[] = [];
  for (let at = 0; at < fields.length; at += 1) {
    const field = fields[at]?.trimStart() ?? '';
    if (field[0] === '\x01') {
      const lines = field.slice(1).split('\n');
      const parents = lines[0]?.trim().split(' ') ?? [];
      const id = parents.shift() ?? '';
      changes = [];
      commits.push({ id, parents, date: lines[1] ?? '', subject: decoded(lines[2]), changes });
    } else if (field[0] === ':') {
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
  }
  return commits;
}

export function shortId(commit: Commit): string {
  return commit.id.slice(0, 7);
}

export class History {
  private parentPlaces: number[][] | undefined;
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
    const contained = new Uint8Array(this.commits.length);
    const parents = (this.parentPlaces ??= this.placesOfParents());
    contained[this.commits.indexOf(base)] = 1;
    return this.commits.filter((_, at) => {
      if (contained[at]) for (const parent of parents[at] ?? []) contained[parent] = 1;
      return !contained[at];
    });
  }

  private placesOfParents(): number[][] {
    const places = new Map(this.commits.map(({ id }, at) => [id, at]));
    return this.commits.map(({ parents }) => parents.flatMap((id) => places.get(id) ?? []));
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

export async function readHistory(git: Git): Promise<History | undefined> {
  const output = await git.run(...READ_HISTORY);
  return output && new History(parseCommits(output));
}

/** Subjects that say nothing about the work. */
const ROUTINE = /^(?:Merge |fixup!|squash!|Bump \S+ from |\w+\(deps(?:-dev)?\)|(?:wip|fix|update|typo)\W*$)/i;

export function isRoutine(subject: string): boolean {
  return ROUTINE.test(subject);
}
