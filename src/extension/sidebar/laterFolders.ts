// The core judges a project as if it were open alone. Only the editor knows its place in the window.
import { l10n } from 'vscode';
import { loadsBank, type AgentOverview } from '../../core/setup/agentOverviews';
import type { CheckedProject } from '../state/checkedProject';

const isLater = ({ folder }: CheckedProject): boolean => folder.index > 0;

/** The agent has a rule for the bank, and does not look for it in this folder. */
export const isPassedOver = (project: CheckedProject, overview: AgentOverview): boolean =>
  isLater(project) && overview.agent.name === 'cline' && loadsBank(overview);

/** One note for all of these projects that are not the window's first folder. */
export function noteOnLaterFolders(projects: CheckedProject[]): string | undefined {
  const names = projects.filter(isLater).map(({ folder }) => folder.name);
  if (names.length === 0) return undefined;
  return l10n.t(
    'Cline reads rules only from the first workspace folder, and other agents may do the same. To load those in {0}, put the folder first or open it alone.',
    names.join(', '),
  );
}
