import { loadOf } from '../agents/budget/load';
import { explainHiding } from '../agents/ignoreFiles';
import { agentStatuses, type AgentStatus } from '../agents/status';
import type { Bank } from '../bank/bank';
import { message, type Message } from '../base/message';
import type { Project } from '../project/project';
import { installedPacks } from './packs/packs';

export interface AgentOverview extends AgentStatus {
  /** What each of its tasks loads, rules included. Zero unless it gets to the bank. */
  tokens: number;
  packs: string[];
}

export const loadsBank = ({ state }: AgentStatus): boolean => state === 'loaded' || state === 'twice';

/** Those in use come first. */
export async function agentOverviews(project: Project, bank: Bank): Promise<AgentOverview[]> {
  const installed = await installedPacks(project.workspace.files).catch(() => []);
  const overviews = (await agentStatuses(project, bank)).map(async (status) => ({
    ...status,
    tokens: loadsBank(status) ? (await loadOf(project, bank, [status.agent])).total : 0,
    packs: installed.filter(({ agent }) => agent === status.agent.name).map(({ pack }) => pack),
  }));
  return (await Promise.all(overviews)).sort((a, b) => Number(b.inUse) - Number(a.inUse));
}

export function describeLoading({ agent, state, through, hiding }: AgentStatus): Message {
  if (hiding) return explainHiding(agent, hiding);
  const { title } = agent;
  const files = through.map(({ path }) => path).join(', ');
  const [first] = through;
  if (!first && state === 'perhaps')
    return message('Only some versions of {0} load the bank, which is in a subfolder of its rules.', title);
  if (!first)
    return state === 'loaded'
      ? message('{0} loads the bank, which is among its rules.', title)
      : message('No rule in the project leads {0} to the bank.', title);
  if (first.idle)
    return message('{0} does not load {1} for every task. {2}', title, first.path, first.idle.reason);
  if (state === 'perhaps')
    return message(
      '{0} may get to the bank through {1}, depending on its version, mode or model.',
      title,
      files,
    );
  return state === 'twice'
    ? message('{0} gets the instructions more than once: {1}.', title, files)
    : message('{0} loads the bank through {1}.', title, files);
}
