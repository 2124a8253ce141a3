import { installedPacks } from '../../core/setup/packs/packs';
import { comesFromPmb, unlistedIn } from '../../core/setup/switching';
import { versionsOf } from '../../node/losses/keptVersions';
import { hasChangeToUndo } from '../../node/writing/undo';
import { contextsOf } from '../state/contexts';
import type { WindowState } from '../state/state';

/** What decides which commands apply. Each holds if it does for any folder of the window. */
export interface Situation {
  isTrusted: boolean;
  hasFolder: boolean;
  hasBank: boolean;
  /** A bank, or instruction files. */
  hasPages: boolean;
  hasFindings: boolean;
  /** Also true once the bank is gone, while what it was is still kept. */
  hasPast: boolean;
  canUndo: boolean;
  hasAddOns: boolean;
  hasGlobalRules: boolean;
  hasOpenFile: boolean;
  comesFromPmb: boolean;
  /** Whether a command of `mb` is listed here; see `core/setup/switching`. */
  lists: (name: string) => boolean;
}

/** What cannot be read may well be there, and the command will say what is wrong with it. */
const mayHoldAny = (list: Promise<unknown[]>): Promise<boolean> =>
  list.then(
    ({ length }) => length > 0,
    () => true,
  );

const holdsForAny = async (answers: Promise<boolean>[]): Promise<boolean> =>
  (await Promise.all(answers)).includes(true);

export async function situationOf(
  state: WindowState,
  {
    hasOpenFile,
    hasLauncher,
    hasGlobalRules = false,
  }: { hasOpenFile: boolean; hasLauncher: boolean; hasGlobalRules?: boolean },
): Promise<Situation> {
  const { folders, isTrusted } = state;
  const { state: stage, hasFindings } = contextsOf(state);
  const hasPages = stage === 'found' || stage === 'instructions';
  const checked = folders.flatMap(({ facts, banks }) =>
    facts ? { files: facts.workspace.files, banks } : [],
  );
  const unlisted = await Promise.all(checked.map(({ files, banks }) => unlistedIn(files, banks)));
  return {
    isTrusted,
    hasFolder: folders.length > 0,
    hasBank: stage === 'found',
    hasPages,
    hasFindings,
    hasPast: hasPages || (await holdsForAny(folders.map(({ root }) => mayHoldAny(versionsOf(root))))),
    // Asked anew, since `mb` can change files that start no check.
    canUndo: isTrusted && folders.some(({ root }) => hasChangeToUndo(root)),
    // One for all projects brings the launcher, which is quicker to find than the agents' settings.
    hasAddOns:
      hasLauncher || (await holdsForAny(checked.map(({ files }) => mayHoldAny(installedPacks(files))))),
    hasGlobalRules,
    hasOpenFile,
    comesFromPmb: await holdsForAny(checked.map(({ files, banks }) => comesFromPmb(files, banks))),
    lists: (name) => unlisted.some((names) => !names.includes(name)),
  };
}
