import { budgetOf, type Budget } from '../../core/agents/budget/budget';
import type { Bank, PageSet } from '../../core/bank/bank';
import type { Message } from '../../core/base/message';
import type { Report } from '../../core/check/report';
import type { Project } from '../../core/project/project';
import { uncommittedPaths } from '../../core/project/uncommitted';
import { agentOverviews, type AgentOverview } from '../../core/setup/agentOverviews';
import { unrecordedOf, type Unrecorded } from '../../core/upkeep/update/unrecorded';
import { assessmentsOn } from '../../core/verdicts/assessment';
import { touchedBy, writtenSince } from '../../core/verdicts/touched';
import type { ProjectState } from './state';

export interface Overview {
  unrecorded: Unrecorded;
  budget: Budget;
  agents: AgentOverview[];
  /** By id, how the uncommitted edits bear on each unverified statement that names what they changed. */
  named: Map<string, Message>;
}

async function namedOf(
  facts: Project,
  { assessments }: Report,
  pageSet: PageSet,
): Promise<Overview['named']> {
  if (!(await facts.history())?.commits.length) return new Map();
  const unverified = assessmentsOn(pageSet, assessments).filter(({ status }) => status === 'new');
  const change = { base: 'HEAD', paths: await uncommittedPaths(facts) };
  const written = await writtenSince(facts, [pageSet], change);
  const touched = await touchedBy(facts, unverified, change, (id) => written.has(id));
  return new Map(touched.map(({ assessment, why }) => [assessment.statement.id, why]));
}

/** Gathered when a view first asks, and kept until the disk or git changes: typing costs it nothing. */
export async function overviewOf({ report, facts }: ProjectState, bank: Bank): Promise<Overview | undefined> {
  if (!report || !facts) return undefined;
  return facts.once(`overview of ${bank.dir}`, async () => {
    const [unrecorded, budget, agents, named] = await Promise.all([
      unrecordedOf(facts, report, bank),
      budgetOf(facts, bank),
      agentOverviews(facts, bank),
      namedOf(facts, report, bank),
    ]);
    return { unrecorded, budget, agents, named };
  });
}

/** The same for the instruction files. A bank's budget takes them in, so they have their own only without one. */
async function instructionsOverviewOf({
  report,
  facts,
}: ProjectState): Promise<Partial<Overview> | undefined> {
  if (!report || !facts) return undefined;
  return facts.once('instructions overview', async () => ({
    named: await namedOf(facts, report, report.instructions),
    budget: report.banks.length > 0 ? undefined : await budgetOf(facts, report.instructions),
  }));
}

/** Of a bank, of the instruction files, or of a lone bank with them. */
export async function overviewFor({
  folder,
  bank,
}: {
  folder: ProjectState;
  bank?: Bank;
}): Promise<Partial<Overview>> {
  const ofInstructions = await instructionsOverviewOf(folder);
  const ofBank = bank && (await overviewOf(folder, bank));
  return {
    ...ofInstructions,
    ...ofBank,
    named: new Map([ofInstructions, ofBank].flatMap((each) => [...(each?.named ?? [])])),
  };
}
