// The committed half of the merge pack names the driver for the banks' pages and the settings that packs share.
// Each clone's git settings define it.
import { findBanks } from '../../bank/discovery';
import { message, refusal, UserError } from '../../base/message';
import { isInside, joinPath } from '../../base/paths';
import type { Setup } from '../../changes/parts';
import type { Project } from '../../project/project';
import { targetBank } from '../init/targetBank';
import { SHARED_SETTINGS } from './sharedSettings';

export const MERGE_PACK = 'merge';

const DRIVER = 'memory-bank';

export const DRIVER_SETTING = `merge.${DRIVER}.driver`;

/** No crash, wrong call or older release ends with one of these, so any other code leaves the merge to git. */
export const DRIVER_EXIT = { merged: 10, conflict: 11 };

/**
 * Git hands it to its own shell, on Windows too. It does not call the project's stub, which the commit being merged
 * may lack or have changed. Git before 2.44 has no names for the sides, and leaves %X as it is.
 */
export const DRIVER_COMMAND = [
  'set -- %X %Y',
  'case $1 in %%X) set -- ours theirs;; esac',
  'for tool in "$HOME/.memory-bank-keeper/bin/memory-bank-keeper" memory-bank-keeper',
  'do "$tool" git-merge -- %O %A %B %L %P "$@" 2>/dev/null',
  `case $? in ${DRIVER_EXIT.merged}) exit 0;; ${DRIVER_EXIT.conflict}) exit 1;; esac`,
  'done',
  'git merge-file --marker-size=%L -L "$1" -L base -L "$2" %A %O %B || exit 1',
].join('; ');

function patternFor(dir: string): string {
  const pattern = `/${joinPath(dir.replace(/[\\*?[]/g, '\\$&'), '**/*.md')}`;
  return /[\s"]/.test(pattern) ? JSON.stringify(pattern) : pattern;
}

export async function mergeSetup(project: Project): Promise<Setup> {
  if (!(await project.git())) throw new UserError(message('This project is not in a git repository.'));
  const banks = await findBanks(project);
  const dirs = (banks.length > 0 ? banks : [await targetBank(project)]).map(({ dir }) => dir).sort();
  const { closedFolders } = (await project.tree()).listing;
  const foreign = dirs.filter((dir) => closedFolders.some((folder) => isInside(folder, dir)));
  const notes = foreign.map((dir) =>
    message('{0} is in a repository of its own, which merges it. Install the add-on there.', dir),
  );
  const pages = dirs.filter((dir) => !foreign.includes(dir)).map(patternFor);
  if (notes[0] && pages.length === 0) throw refusal(notes[0]);
  const lines = [...pages, ...SHARED_SETTINGS.map((path) => `/${path}`)].map(
    (pattern) => `${pattern} merge=${DRIVER}`,
  );
  return { parts: [{ kind: 'lines', path: '.gitattributes', text: lines.join('\n') }], notes };
}

/** What this clone's git runs as the driver, or ''. */
export async function driverOf(project: Project): Promise<string> {
  const output = await (await project.git())?.run(['config', '--get', DRIVER_SETTING], { allowExit: 1 });
  return output?.toString().trim() ?? '';
}

/** A command of the user's own under our name is theirs to keep. */
export const isOurDriver = (command: string): boolean => command.includes('"$tool" git-merge -- ');
