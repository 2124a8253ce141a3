import { env, extensions, l10n, window, type QuickPickItem } from 'vscode';
import { AGENTS, detectAgents, type AgentName } from '../../core/agents/agents';
import { message, UserError } from '../../core/base/message';
import type { Project } from '../../core/project/project';
import { CLINE_ID } from '../handover/cline';
import { CheckedProject } from '../state/checkedProject';
import type { Projects } from '../state/projects';
import { answered } from './command';

/** A command from the sidebar gets its row; one from the palette gets nothing. */
export type Target = { project?: unknown; file?: string; agent?: AgentName; bank?: string } | undefined;

/** Agents that show in this editor though the project has no file of theirs yet. */
const IN_THIS_EDITOR: { agent: AgentName; isPresent(): boolean }[] = [
  { agent: 'cline', isPresent: () => extensions.getExtension(CLINE_ID) !== undefined },
  { agent: 'cursor', isPresent: () => env.uriScheme === 'cursor' },
  { agent: 'windsurf', isPresent: () => ['windsurf', 'devin'].includes(env.uriScheme) },
  { agent: 'claude', isPresent: () => extensions.getExtension('anthropic.claude-code') !== undefined },
  { agent: 'roo', isPresent: () => extensions.getExtension('RooVeterinaryInc.roo-cline') !== undefined },
];

/** `bank` refuses a folder that has none. The other two only say which folder is the likelier. */
export type Wanted = 'bank' | 'with a bank' | 'without a bank';

export async function chooseProject(
  projects: Projects,
  target: Target,
  wanted: Wanted,
): Promise<CheckedProject> {
  const project = await chooseFolder(projects, target, wanted !== 'without a bank');
  if (wanted !== 'bank') return project;
  await project.settled();
  if (project.report?.banks.length !== 0) return project;
  throw new UserError(message('{0} has no memory bank. Run Initialize Memory Bank.', project.folder.name));
}

/** Asks only when there is a choice. The likeliest answer comes first, so that Enter is enough. */
async function chooseFolder(projects: Projects, target: Target, wantsBank: boolean): Promise<CheckedProject> {
  if (target?.project instanceof CheckedProject) return target.project;
  const [first, ...others] = projects.all;
  if (!first) throw new UserError(message('Open a folder first.'));
  if (others.length === 0) return first;

  await Promise.all(projects.all.map((project) => project.settled()));
  const hasBank = (project: CheckedProject): boolean => projects.banksOf(project).length > 0;
  const [withBank, ...moreWithBank] = projects.withBank;
  if (wantsBank && withBank && moreWithBank.length === 0) return withBank;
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

export async function chooseAgents(
  project: Project,
  title: string,
  among = AGENTS,
  placeHolder = l10n.t('Which agents should read the memory bank?'),
): Promise<AgentName[]> {
  const likely = new Set([
    ...(await detectAgents(project)),
    ...IN_THIS_EDITOR.filter((sign) => sign.isPresent()).map(({ agent }) => agent),
  ]);
  const items: (QuickPickItem & { name: AgentName })[] = among.map(({ name, title }) => ({
    name,
    label: title,
    picked: likely.has(name),
  }));
  const chosen = await window.showQuickPick(items, { title, placeHolder, canPickMany: true });
  return answered(chosen).map(({ name }) => name);
}
