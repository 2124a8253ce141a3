// What git does with a file's text: whether it commits it, and through which filter.
import path from 'node:path';
import { indexBy } from '../../../core/base/grouping';
import { foldersAbove } from '../../../core/base/paths';
import { IgnoreRules } from '../../../core/project/ignoreRules';
import { pathFrom } from '../../files/boundary';
import { nodeFiles } from '../../files/files';
import { nodeGit } from '../../git/git';
import { findGitFolders } from '../../git/gitFolders';

/** The values of the `filter` attribute that hide nothing. */
const OPEN_FILTERS = ['unspecified', 'unset', 'set', 'lfs'];

export interface Standing {
  /** The work tree that holds the file; '' for none. */
  repository: string;
  /** The rule that keeps it out of commits, with its place. A tracked file has none. */
  ignoredBy?: string;
  /** It is tracked, but marked so that git passes over its changes. */
  isHeldBack?: boolean;
  filter?: string;
}

/** By real path. */
export type Standings = [file: string, standing: Standing][];

async function askGit(repository: string, files: string[]): Promise<Standings | undefined> {
  const git = nodeGit(repository);
  // A name that starts with a colon would be taken for a pattern.
  const input = files.map((file) => `./${pathFrom(repository, file)}\0`).join('');
  const answers = await Promise.all([
    git.run(['ls-files', '-z', '-v']),
    git.run(['check-ignore', '-z', '--stdin', '--no-index', '-v', '-n'], { input, allowExit: 1 }),
    git.run(['check-attr', '-z', '--stdin', 'filter'], { input }),
  ]);
  const [tracked, ignores, filters] = answers.map((answer) => answer?.toString().normalize().split('\0'));
  if (!tracked || !ignores || !filters) return undefined;
  const tags = new Map(tracked.map((record) => [record.slice(2), record.charAt(0)]));
  return files.map((file, at) => {
    const tag = tags.get(pathFrom(repository, file).normalize());
    const [source, line, pattern = ''] = ignores.slice(4 * at, 4 * at + 3);
    const isIgnored = tag === undefined && pattern !== '' && !pattern.startsWith('!');
    const filter = filters[3 * at + 2] ?? '';
    const standing = {
      repository,
      ignoredBy: isIgnored ? `${source}:${line}: ${pattern}` : undefined,
      isHeldBack: /[Sa-z]/.test(tag ?? ''),
      filter: OPEN_FILTERS.includes(filter) ? undefined : filter,
    };
    return [file, standing];
  });
}

/** Before `git init`, the project's `.gitignore` files already say what is meant to stay private. */
export async function standingsByIgnoreFiles(root: string, files: string[]): Promise<Standings> {
  const rules = new IgnoreRules();
  const folders = new Set(['', ...files.flatMap((file) => foldersAbove(pathFrom(root, file)))]);
  for (const folder of folders) await rules.load(nodeFiles(root), folder);
  return files.map((file) => [
    file,
    { repository: '', ignoredBy: rules.ignores(pathFrom(root, file)) ? '.gitignore' : undefined },
  ]);
}

/** The files need not exist, and each is judged by the innermost repository around it. Undefined if git fails. */
export async function standingsOf(realRoot: string, files: string[]): Promise<Standings | undefined> {
  const byRepository = indexBy(
    [...new Set(files)],
    (file) => findGitFolders(path.dirname(file))?.workTree ?? '',
  );
  const answers = [...byRepository].map(([repository, inside]) =>
    repository ? askGit(repository, inside) : standingsByIgnoreFiles(realRoot, inside),
  );
  const standings = await Promise.all(answers);
  return standings.every((each) => each !== undefined) ? standings.flat() : undefined;
}
