import type { Command } from 'commander';
import { budgetOf } from '../core/agents/budget/budget';
import { budgetedSetsOf, hasPages } from '../core/agents/pages/pages';
import { isBank, type Bank } from '../core/bank/bank';
import { inEnglish } from '../core/base/message';
import type { Project } from '../core/project/project';
import { agentOverviews, describeLoading, loadsBank } from '../core/setup/agentOverviews';
import { readStatus } from '../workflows/health';
import { budgetRows } from './budgetText';
import { acting } from './frontEnd';
import { oneLine, say } from './output';
import { verificationOf } from './summaryText';

const MARKS = { good: '✓', bad: '✗', unused: '–' };

export function register(program: Command): void {
  program
    .command('status')
    .description('show the state of the bank at a glance, and what needs attention')
    .action(run);
}

async function agentRows(project: Project, bank: Bank): Promise<string[]> {
  const all = await agentOverviews(project, bank);
  const rows = all
    .filter(({ inUse }) => inUse)
    .map((overview) => {
      const packs = overview.packs.length > 0 ? ` Packs: ${overview.packs.join(', ')}.` : '';
      return inEnglish(describeLoading(overview)) + packs;
    });
  const others = all
    .filter((overview) => !overview.inUse && loadsBank(overview))
    .map(({ agent }) => agent.title);
  if (others.length > 0) rows.push(`These would load it too: ${others.join(', ')}.`);
  return rows.length > 0 ? rows : ['No rule in the project leads an agent to it. "mb rules" adds one.'];
}

async function run(): Promise<void> {
  const { project, report, signals, attention } = await readStatus(acting());
  const loads = budgetedSetsOf(report).map(async (pageSet) => {
    const budget = await budgetOf(project, pageSet);
    return isBank(pageSet)
      ? [...budgetRows(pageSet.dir, budget), ...(await agentRows(project, pageSet))]
      : budgetRows(undefined, budget);
  });
  const sections = [
    signals.map(({ state, summary }) => `${MARKS[state]} ${inEnglish(summary)}`),
    ...(await Promise.all(loads)),
    [
      attention.length > 0 ? `Needs attention: ${attention.length}` : 'Nothing needs attention.',
      ...attention.map((each) => `  → ${inEnglish(each)}`),
      ...(hasPages(report) ? [verificationOf(report)] : []),
    ],
  ];
  say(sections.map((rows) => rows.map(oneLine).join('\n')).join('\n\n'));
}
