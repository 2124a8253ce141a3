import { isBankFolderName } from '../bank/layouts';
import { message, UserError } from '../message';
import type { Project } from '../project/project';
import { uncommittedPaths } from '../project/uncommitted';
import type { Finding } from '../rules/finding';
import { baseName, isInside } from '../text/paths';
import { checkProject } from './check';

export const COMMIT_SUBJECT = 'chore: Update Memory Bank context';

export interface BankCommit {
  changes: { path: string; state: 'added' | 'modified' | 'deleted' }[];
  /** Those of them that git does not know yet. */
  untracked: string[];
  /** Text that would leave the bank with this commit. */
  losses: Finding[];
}

/** What of the banks differs from the last commit. It refuses what should never be committed. */
export async function bankCommitOf(project: Project): Promise<BankCommit> {
  if (!(await project.git())) throw new UserError(message('This project is not in a git repository.'));
  const [{ banks, findings }, uncommitted, tree] = await Promise.all([
    checkProject(project),
    uncommittedPaths(project),
    project.tree(),
  ]);
  if (banks.length === 0)
    throw new UserError(message('There is no memory bank here. "mb init" creates one.'));
  const isInBank = (path: string): boolean =>
    banks.some(({ dir, files, missing }) =>
      isBankFolderName(baseName(dir))
        ? isInside(dir, path)
        : [...files, ...missing].some((file) => file.path === path),
    );
  // Before the first commit, a staged file differs from no HEAD.
  const paths = ((await project.history())?.commits.length ? uncommitted : tree.files).filter(isInBank);
  const about = (...rules: string[]): Finding[] =>
    findings.filter(({ rule, file }) => rules.includes(rule) && paths.includes(file));
  const [damage] = about('secret', 'conflict-marker');
  if (damage)
    throw new UserError(
      message('Nothing was committed. {0}:{1}: {2}', damage.file, damage.line, damage.message),
      'refused',
    );
  const changes = paths.map(async (path): Promise<BankCommit['changes'][number]> => ({
    path,
    state: !(await project.workspace.files.kindOf(path))
      ? 'deleted'
      : tree.listing.blobs.has(path)
        ? 'modified'
        : 'added',
  }));
  const listed = await Promise.all(changes);
  return {
    changes: listed,
    untracked: listed.flatMap(({ path, state }) => (state === 'added' ? [path] : [])),
    losses: about('content-lost'),
  };
}
