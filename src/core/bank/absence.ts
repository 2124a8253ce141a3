// Why a project that has a bank shows none.
import { message, refusal, UserError, withRemedy, type Message } from '../base/message';
import type { Remedy } from '../base/remedy';
import { baseName, isInside } from '../base/paths';
import type { Project } from '../project/project';
import { configOf } from './config';
import { isCopy } from './discovery';
import { bankHome, isBankFolderName } from './layouts';

/** Git lists a link to a folder as a file, and a link that leads out of the project or nowhere has no kind. */
async function aboutLink({ workspace: { files } }: Project, path: string): Promise<Message | undefined> {
  if (await files.kindOf(path)) return undefined;
  return (await files.read(path)).kind === 'missing'
    ? message('{0} is a link that leads nowhere. Point it at the memory bank, or delete it.', path)
    : message(
        '{0} is a link to a place outside the project, where nothing is read or written. Put the memory bank itself here, or run this where it is.',
        path,
      );
}

/** Where the project's bank is and what to do, if it has one that cannot be used from here. */
export async function bankOutOfReach(project: Project): Promise<Message | undefined> {
  const { files, bankInMainWorktree } = project.workspace;
  const [tree, { folder, exclude }] = await Promise.all([project.tree(), configOf(project)]);
  const isForBank = (path: string): boolean =>
    folder === undefined
      ? isBankFolderName(baseName(path)) &&
        !/.\./.test(baseName(path)) &&
        bankHome(path) === '' &&
        !isCopy(path) &&
        !exclude.some((excluded) => isInside(excluded, path))
      : isInside(path, folder);
  const { absentFiles, closedFolders } = tree.listing;
  for (const path of [...tree.files, ...tree.ignoredFiles].filter(isForBank)) {
    const reason = !absentFiles.includes(path) && (await aboutLink(project, path));
    if (reason) return reason;
  }
  for (const path of closedFolders.filter(isForBank))
    if ((await files.list(path)).length === 0 && !(await files.kindOf(`${path}/.git`)))
      return message(
        'The memory bank in {0} is a submodule that is not checked out. "git submodule update --init" gets it.',
        path,
      );
  const elsewhere = await bankInMainWorktree?.();
  return elsewhere === undefined
    ? undefined
    : message(
        'The memory bank is in the main worktree, at {0}. Git does not track it, so this worktree has none. Run this there, or commit the bank or copy it here.',
        elsewhere,
      );
}

/** A new bank beside one that is out of reach would split the agent's notes. */
export async function refuseIfOutOfReach(project: Project): Promise<void> {
  const reason = await bankOutOfReach(project);
  if (reason) throw refusal(reason);
}

export const INITIALIZING: Remedy = { job: 'initialize', advice: '"mb init" creates one.' };

export const noBankError = async (
  project: Project,
  otherwise = withRemedy(message('There is no memory bank here.'), INITIALIZING),
): Promise<UserError> => new UserError((await bankOutOfReach(project)) ?? otherwise);
