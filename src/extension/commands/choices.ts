import { env, extensions, l10n, window } from 'vscode';
import { AGENTS, agentsInUse, detectAgents, type Agent, type AgentName } from '../../core/agents/agents';
import { hasPages } from '../../core/agents/pages/pages';
import { INITIALIZING } from '../../core/bank/absence';
import { message, UserError, withRemedy } from '../../core/base/message';
import type { Project } from '../../core/project/project';
import { CheckedProject } from '../state/checkedProject';
import type { Projects } from '../state/projects';
import { about } from '../ui/notifications';
import { answered } from './command';

/** A command from the sidebar gets its row; one from the palette gets nothing. */
export type Target = { project?: unknown; file?: string; agent?: AgentName; bank?: string } | undefined;

export const projectNamedBy = (target: Target): CheckedProject | undefined =>
  target?.project instanceof CheckedProject ? target.project : undefined;

const isInThisEditor = ({ editor: { extension, schemes = [] } = {} }: Agent): boolean =>
  schemes.includes(env.uriScheme) || (!!extension && !!extensions.getExtension(extension));

/** `bank` refuses a folder that has none, and `pages` one that has no instruction files either. The other two only say which folder is the likelier. */
export type Wanted = 'bank' | 'pages' | 'with a bank' | 'without a bank';

export async function chooseProject(
  projects: Projects,
  target: Target,
  wanted: Wanted,
): Promise<CheckedProject> {
  const project = await chooseFolder(projects, target, wanted);
  if (wanted !== 'bank' && wanted !== 'pages') return project;
  await project.settled();
  const { report } = project;
  if (!report || (wanted === 'pages' ? hasPages(report) : report.banks.length > 0)) return project;
  const absence = message('{0} has no memory bank.', project.folder.name);
  throw new UserError(about(project, withRemedy(absence, INITIALIZING)));
}

/** Asks only when there is a choice. The likeliest answer comes first, so that Enter is enough. */
async function chooseFolder(projects: Projects, target: Target, wanted: Wanted): Promise<CheckedProject> {
  const named = projectNamedBy(target);
  if (named) return named;
  const [first, ...others] = projects.all;
  if (!first) throw new UserError(message('Open a folder first.'));
  if (others.length === 0) return first;

  await Promise.all(projects.all.map((project) => project.settled()));
  const hasBank = (project: CheckedProject): boolean => projects.banksOf(project).length > 0;
  const wantsBank = wanted !== 'without a bank';
  const [fitting, ...moreFitting] = wanted === 'pages' ? projects.withPages : projects.withBank;
  if (wantsBank && fitting && moreFitting.length === 0) return fitting;
  const likelihood = (project: CheckedProject): number =>
    (hasBank(project) === wantsBank ? 2 : 0) + (project.activePath ? 1 : 0);
  const items = projects.all
    .toSorted((a, b) => likelihood(b) - likelihood(a))
    .map((project) => ({
      project,
      label: project.folder.name,
      description: hasBank(project) ? l10n.t('has a memory bank') : l10n.t('no memory bank'),
    }));
  return answered(await window.showQuickPick(items, { placeHolder: l10n.t('Which folder?') })).project;
}

export const agentsOfEditor = (): AgentName[] => AGENTS.filter(isInThisEditor).map(({ name }) => name);

export const suggestedAgents = async (project: Project): Promise<AgentName[]> => [
  ...(await detectAgents(project)),
  ...agentsOfEditor(),
];

/** For a command that only adds. Those `served` already are named and get no tick, since unticking would remove nothing. */
export async function chooseAgents(
  project: Project,
  title: string,
  served: Agent[],
  among = AGENTS,
  placeHolder = l10n.t('Which agents should read the memory bank?'),
): Promise<{ agents: AgentName[]; unticked: AgentName[] }> {
  // Cline is only the guess for a project with no sign of any agent.
  const suggested =
    served.length > 0
      ? [...(await agentsInUse(project.workspace.files)).map(({ name }) => name), ...agentsOfEditor()]
      : await suggestedAgents(project);
  const items = among
    .filter((agent) => !served.includes(agent))
    .map(({ name, title }) => ({ name, label: title, picked: suggested.includes(name) }));
  const titles = served.map((agent) => agent.title).join(', ');
  const options = {
    title,
    placeHolder: titles ? l10n.t('{0} Already set up: {1}', placeHolder, titles) : placeHolder,
    canPickMany: true as const,
    // The question before it hands the focus back as it closes.
    ignoreFocusOut: true,
  };
  const chosen = items.length > 0 ? answered(await window.showQuickPick(items, options)) : [];
  return {
    agents: [...served, ...chosen].map(({ name }) => name),
    unticked: items.filter((item) => item.picked && !chosen.includes(item)).map(({ name }) => name),
  };
}
