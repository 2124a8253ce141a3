import type { Git } from '../ports';
import { indexBy } from '../text/grouping';
import { READ_HISTORY } from './openingCalls';

export interface Change {
  status: 'added' | 'modified' | 'deleted' | 'renamed' | 'copied';
  path: string;
  /** The source of a rename or copy, and how alike the two are, in percent. */
  from?: string;
  similarity?: number;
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

/** Reads what `git log` and `git diff-tree` print under RAW_OPTIONS. */
export function parseCommits(output: Buffer): Commit[] {
  const commits: Commit[] = [];
  const fields = output.toString().normalize().split('\0');
  for (let at = 0; at < fields.length; at += 1) {
    const field = fields[at]?.trimStart() ?? '';
    if (field.startsWith('\x01')) {
      const [ids = '', date = '', subject = ''] = field.slice(1).split('\n');
      const [id = '', ...parents] = ids.trim().split(' ');
      commits.push({ id, parents, date, subject, changes: [] });
    } else if (field.startsWith(':')) {
      const [, , oldBlob = '', newBlob = '', code = ''] = field.split(' ');
      const status = STATUSES[code.charAt(0)] ?? 'modified';
      const source =
        status === 'renamed' || status === 'copied'
          ? { from: fields[++at], similarity: Number(code.slice(1)) }
          : {};
      commits.at(-1)?.changes.push({ status, path: fields[++at] ?? '', oldBlob, newBlob, ...source });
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
    this.byPath ??= indexBy(
      this.commits.flatMap((commit) => commit.changes.map((change) => ({ commit, change }))),
      ({ change }) => (change.from ? [change.path, change.from] : change.path),
    );
    return this.byPath;
  }
}

export async function readHistory(git: Git): Promise<History | undefined> {
  const output = await git.run(...READ_HISTORY);
  return output && new History(parseCommits(output));
}
