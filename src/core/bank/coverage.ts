import { message, type Message } from '../base/message';
import { baseName } from '../base/paths';
import { isCode, isIncidental, isSourceFile } from '../project/fileKinds';
import { COMMIT_LIMIT } from '../project/history';
import type { Project } from '../project/project';
import { distrustOf } from '../project/withoutGit';
import { isBankFolderName } from './layouts';

/** How much of the project can be seen. */
export interface Coverage {
  /** All of its code can be read, so that what is found nowhere is really absent. */
  whole: boolean;
  /** It has code. Before that, its bank describes what is still to be built. */
  started: boolean;
}

/** Fewer scripts than this are only set-up. */
const SCRIPTS_OF_A_PROJECT = 10;

const listed = (paths: string[]): string => paths.slice(0, 3).join(', ') + (paths.length > 3 ? ', …' : '');

const isMessage = (notice: unknown): notice is Message => typeof notice === 'object' && notice !== null;

async function hiddenPastOf(project: Project): Promise<Message[]> {
  const [git, history, { isShallow, isPartial }] = await Promise.all([
    project.git(),
    project.history(),
    project.repository(),
  ]);
  const distrust = await distrustOf(project);
  return [
    distrust && message('{0} {1}', distrust.reason, distrust.remedy),
    !git && message('No git history is available here, so renames, deletions and ages are not checked.'),
    git &&
      !history &&
      message('Git could not read the history, so renames, deletions and ages are not checked.'),
    isShallow &&
      message(
        'This is a shallow clone, so older renames, deletions and ages are not checked. "git fetch --unshallow" gets them.',
      ),
    isPartial &&
      message('This is a partial clone, so a rename may show as a deletion and is not fixed unasked.'),
    history?.commits.length === COMMIT_LIMIT &&
      message('Only the latest {0} commits are read.', COMMIT_LIMIT),
  ].filter(isMessage);
}

async function hiddenCodeOf(project: Project): Promise<Message[]> {
  const [{ listing }, { isSubfolder }] = await Promise.all([project.tree(), project.repository()]);
  // A bank that is a submodule hides no code.
  const closed = listing.closedFolders.filter((folder) => !isBankFolderName(baseName(folder)));
  return [
    listing.truncated &&
      message('This folder holds too many files to list without git, so paths are not checked.'),
    listing.absentFiles.length > 0 &&
      message(
        'This is a sparse checkout, so dependencies and names that may be in the rest are not checked.',
      ),
    closed.length > 0 && message('Submodules and nested repositories are not searched: {0}.', listed(closed)),
    isSubfolder &&
      message('This folder is part of a larger repository, and the rest of that is not searched.'),
  ].filter(isMessage);
}

export function coverageOf(project: Project): Promise<Coverage> {
  return project.once('coverage', async () => {
    const [{ files }, hiddenCode] = await Promise.all([project.tree(), hiddenCodeOf(project)]);
    const isProduct = (path: string): boolean =>
      isSourceFile(path) && isCode(path) && !isIncidental(path) && !/\.(?:sh|ps1|bat|cmd)$/.test(path);
    return {
      whole: hiddenCode.length === 0,
      started: files.some(isProduct) || files.filter(isSourceFile).length >= SCRIPTS_OF_A_PROJECT,
    };
  });
}

/** The check follows such a link, and an agent on this machine does not. */
async function standInsOf(project: Project): Promise<Message[]> {
  const [{ listing }, { lacksLinks }] = await Promise.all([project.tree(), project.repository()]);
  const links = lacksLinks ? listing.links.filter((path) => !isCode(path) || isBankFolderName(path)) : [];
  return [
    links.length > 0 &&
      message(
        'Git has checked these links out as text files: {0}. They are checked as links, but an agent on this machine finds only a file name in them. Set core.symlinks to true and check them out again.',
        listed(links),
      ),
  ].filter(isMessage);
}

/** What could not be checked, said once. */
export async function blindSpotsOf(project: Project): Promise<Message[]> {
  const [hiddenPast, hiddenCode, manifests] = await Promise.all([
    hiddenPastOf(project),
    hiddenCodeOf(project),
    project.manifests(),
  ]);
  const broken = manifests.filter((manifest) => manifest.broken).map(({ path }) => path);
  const unparsed =
    broken.length > 0 && message('Cannot read {0}, so what it declares is not checked.', listed(broken));
  return [...hiddenPast, ...hiddenCode, ...(await standInsOf(project)), unparsed].filter(isMessage);
}
