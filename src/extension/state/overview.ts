import { budgetOf, type Budget } from '../../core/agents/budget/budget';
import type { Bank } from '../../core/bank/bank';
import { agentOverviews, type AgentOverview } from '../../core/setup/agentOverviews';
import { unrecordedOf, type Unrecorded } from '../../core/upkeep/update/unrecorded';
import type { ProjectState } from './state';

export interface Overview {
  unrecorded: Unrecorded;
  budget: Budget;
  agents: AgentOverview[];
}

/** Gathered when a view first asks, and kept until the disk or git changes: typing costs it nothing. */
export async function overviewOf({ report, facts }: ProjectState, bank: Bank): Promise<Overview | undefined> {
  if (!report || !facts) return undefined;
  return facts.once(`overview of ${bank.dir}`, async () => {
    const [unrecorded, budget, agents] = await Promise.all([
      unrecordedOf(facts, report, bank),
      budgetOf(facts, bank),
      agentOverviews(facts, bank),
    ]);
    return { unrecorded, budget, agents };
  });
}
