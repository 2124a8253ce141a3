import { foldersAbove } from '../../core/base/paths';
import { nodeGit } from '../git/git';
import { findGitFolders } from '../git/gitFolders';
import { statsOf } from './state';

/** The coarsest clock of a disk. */
const TICK_MS = 2000;

/** When the file was written; for one that is gone, when its folder was. */
export function changedAt(root: string, file: string): number {
  for (const place of [file, ...foldersAbove(file), '']) {
    const stats = statsOf(root, place);
    if (stats) return stats.mtimeMs;
  }
  return 0;
}

/** Staging and committing both write the index. */
function mayHaveStaged(root: string, since: number): boolean {
  const git = findGitFolders(root);
  const index = git && statsOf(git.own, 'index');
  return !index || index.mtimeMs + TICK_MS > since;
}

const namesIn = (output?: Buffer): string[] => output?.toString().split('\0') ?? [];

/** Git dates a commit to the second. Of one in the very second of `since`, only files with a time of their own can tell. */
function committedSince(root: string, since: number, log?: Buffer): string[] {
  return (log?.toString().split('\x01') ?? []).flatMap((commit) => {
    const [seconds, ...files] = commit.split(/\0\n?/);
    return Number(seconds) * 1000 > since ? files : files.filter((file) => statsOf(root, file));
  });
}

/** The files written since that time that differ from HEAD or were committed since. Undefined without git. */
export async function changedFiles(root: string, since: number): Promise<string[] | undefined> {
  const git = nodeGit(root, { isOneCheck: true });
  const names = ['-z', '--name-only', '--relative'];
  const isIndexNew = mayHaveStaged(root, since);
  const [unstaged, staged, log] = await Promise.all([
    git.run(['ls-files', '-z', '--modified', '--others', '--exclude-standard']),
    isIndexNew ? git.run(['diff-index', '--cached', ...names, 'HEAD', '--']) : undefined,
    isIndexNew && since > 0
      ? git.run([
          'log',
          ...names,
          '--no-renames',
          '--format=%x01%ct',
          `--since=${new Date(since).toISOString()}`,
        ])
      : undefined,
  ]);
  if (!unstaged) return undefined;
  const paths = new Set([...namesIn(unstaged), ...namesIn(staged), ...committedSince(root, since, log)]);
  return [...paths].filter((file) => file !== '' && changedAt(root, file) > since).sort();
}
