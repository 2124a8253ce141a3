import path from 'node:path';
import type { Git, Snapshots, Workspace } from '../../core/base/ports';
import { remembering } from '../../core/base/remembering';
import { readingOnce } from '../../core/project/readingOnce';
import { spellingOf } from '../files/boundary';
import { fileStampOf, type Stamp } from '../files/stamps';
import { placeOf } from '../files/standIns';
import { findGitFolders } from '../git/gitFolders';
import { digestOf, type Observations, type Question } from './observations';

/** What changes the history that HEAD leads to, or how git reads it, while HEAD stays the same. */
const SHARED_GIT_FILES = [
  'shallow',
  'packed-refs',
  'reftable',
  'refs/replace',
  'info/grafts',
  'info/attributes',
  'objects/pack',
];
/** These show that HEAD moved between two calls of one check. */
const OWN_GIT_FILES = ['HEAD', 'logs/HEAD', 'reftable'];

/** Its answer follows from HEAD, the list of files, git's settings and the stamped files, so it need not be asked again. */
function isSettled([command = '', ...options]: string[]): boolean {
  // HEAD's reflog is among the stamped files.
  if (options.includes('--walk-reflogs')) return options.includes('HEAD');
  if (command === 'log') return !options.some((option) => /^--(?:all|reflog|branches)$/.test(option));
  if (command === 'ls-files') return options.includes('--modified');
  return ['cat-file', 'diff-tree', 'ls-tree', 'grep'].includes(command);
}

/** Stands between a check and the world, and notes all that the check learns. */
export class Witness {
  readonly workspace: Workspace;
  private readonly answers = new Map<string, Observations['answers'][number]>();
  private readonly stamps = new Map<string, Stamp>();
  private isConsistent = true;

  constructor(
    private readonly root: string,
    { name, today, pause, files, userFiles, git, snapshots, localLedger, bankInMainWorktree }: Workspace,
  ) {
    const { realPath, sha256, stampOf, isExecutable } = files;
    const once = readingOnce(files);
    this.workspace = {
      name,
      today,
      pause,
      files: {
        read: (file) => once.read(this.stampedWithTarget(file)),
        sha256: sha256 && ((file) => sha256(this.stampedWithTarget(file))),
        stampOf,
        isExecutable: isExecutable && ((file) => isExecutable(this.stamped(file))),
        list: remembering(async (folder) => this.noted('list', folder, await files.list(folder))),
        kindOf: remembering(async (file) => this.noted('kindOf', file, await files.kindOf(file))),
        realPath: realPath && ((file) => this.noted('realPath', file, realPath(file))),
      },
      userFiles: userFiles && {
        read: remembering(async (file) => this.noted('userRead', file, await userFiles.read(file))),
        list: remembering(async (folder) => this.noted('userList', folder, await userFiles.list(folder))),
        kindOf: remembering(async (file) => this.noted('userKindOf', file, await userFiles.kindOf(file))),
      },
      git: git && this.watchGit(git),
      localLedger: localLedger && (async () => this.noted('localLedger', '', await localLedger())),
      bankInMainWorktree:
        bankInMainWorktree && (async () => this.noted('bankInMainWorktree', '', await bankInMainWorktree())),
      snapshots: snapshots && this.watchSnapshots(snapshots),
    };
  }

  /** `searched` are the files that git may have read. Undefined unless all files had settled by `sinceMs`. */
  observations(searched: string[], sinceMs: number): Observations | undefined {
    const git = findGitFolders(this.root);
    // A name that is no valid UTF-8 cannot be stamped.
    if (!git || !this.isConsistent || searched.some((file) => file.includes('\uFFFD'))) return undefined;
    for (const file of searched) this.stamped(file);
    for (const name of SHARED_GIT_FILES) this.stamp(path.join(git.common, name));
    for (const name of OWN_GIT_FILES) this.stamp(path.join(git.own, name));
    const stamps = [...this.stamps.values()];
    if (stamps.some(({ settlesMs }) => settlesMs >= sinceMs)) return undefined;
    return {
      answers: [...this.answers.values()],
      files: [...this.stamps.keys()],
      stamps: digestOf(stamps.map(({ id }) => id)),
    };
  }

  private watchGit(git: Git): Git {
    return {
      run: async (...call) => {
        const output = await git.run(...call);
        // No file of a submodule's repository is stamped.
        const isKnown = output && isSettled(call[0]) && !call[1]?.folder;
        return isKnown ? output : this.noted('git', JSON.stringify(call), output);
      },
    };
  }

  private watchSnapshots(snapshots: Snapshots): Snapshots {
    return {
      saved: (file) => snapshots.saved(this.stampedWithTarget(file)),
      watches: async () => this.noted('watches', '', await snapshots.watches()),
      textOf: async (id) => this.noted('textOf', id, await snapshots.textOf(id)),
      lastSnapshot: async () => this.noted('lastSnapshot', '', await snapshots.lastSnapshot()),
      // It moves only past commits that add nothing to the result.
      lastCheck: () => snapshots.lastCheck(),
      isMerging: async () => this.noted('isMerging', '', await snapshots.isMerging()),
      interruption: async () => this.noted('interruption', '', await snapshots.interruption()),
    };
  }

  private noted<T>(question: Question, subject: string, answer: T): T {
    const [key, digest] = [`${question} ${subject}`, digestOf(answer)];
    if ((this.answers.get(key)?.[2] ?? digest) !== digest) this.isConsistent = false;
    this.answers.set(key, [question, subject, digest]);
    return answer;
  }

  private stamped(projectPath: string): string {
    const file = spellingOf(this.root, projectPath);
    if (file !== undefined) this.stamp(file);
    return projectPath;
  }

  /** The content of a stand-in for a link is that of another file. */
  private stampedWithTarget(projectPath: string): string {
    const file = placeOf(this.root, this.stamped(projectPath));
    if (file !== undefined) this.stamp(file);
    return projectPath;
  }

  /** The first stamp stays, so a write after the first read shows next time. */
  private stamp(file: string): void {
    if (!this.stamps.has(file)) this.stamps.set(file, fileStampOf(file));
  }
}
