// The core judges a project as if it were open alone. Only the editor knows its place in the window.
import { loadsBank, type AgentOverview } from '../../core/setup/agentOverviews';
import type { FolderState } from '../state/state';
import { l10n } from './wording';

/** The agent has a rule for the bank, and does not look for it in this folder. */
export const isPassedOver = ({ isFirst }: FolderState, overview: AgentOverview): boolean =>
  !isFirst && overview.agent.name === 'cline' && loadsBank(overview);

export const countLoading = (folder: FolderState, overviews: AgentOverview[]): number =>
  overviews.filter((overview) => loadsBank(overview) && !isPassedOver(folder, overview)).length;

/** One note for all of these folders that have a bank and are not the window's first. */
export function noteOnLaterFolders(folders: FolderState[]): string | undefined {
  const names = folders.filter(({ isFirst, banks }) => !isFirst && banks.length > 0).map(({ name }) => name);
  if (names.length === 0) return undefined;
  return l10n.t(
    'Cline reads rules only from the first workspace folder, and other agents may do the same. To load those in {0}, put the folder first or open it alone.',
    names.join(', '),
  );
}
