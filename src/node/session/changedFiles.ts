import { foldersAbove } from '../../core/base/paths';
import { nodeGit } from '../git/git';
import { statsOf } from './state';

/** When the file was written; for one that is gone, when its folder was. */
export function changedAt(root: string, file: string): number {
  for (const place of [file, ...foldersAbove(file), '']) {
    const stats = statsOf(root, place);
    if (stats) return stats.mtimeMs;
  }
  return 0;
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
  const git = nodeGit(root);
  const names = ['-z', '--name-only', '--relative'];
  const [unstaged, staged, log] = await Promise.all([
    git.run(['ls-files', '-z', '--modified', '--others', '--exclude-standard']),
    git.run(['diff-index', '--cached', ...names, 'HEAD', '--']),
    since > 0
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
