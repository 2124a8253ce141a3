import type { Command } from 'commander';
import type { Bank } from '../core/bank/bank';
import { findBanks } from '../core/bank/discovery';
import { budgetOf, GROWTH_DAYS, type Budget } from '../core/features/budget';
import { agentOverviews, describeLoading, loadsBank } from '../core/features/agents';
import { inEnglish } from '../core/message';
import type { Project } from '../core/project/project';
import { hookFailures, hookLogOf } from '../node/hooks/log';
import { findProjectRoot, openProject } from '../node/workspace';
import { say } from './output';

const PARTS_SHOWN = 5;

const figure = (count: number): string => count.toLocaleString('en');

export function register(program: Command): void {
  program
    .command('status')
    .description('show what each task loads, against the budget, and which agents load it')
    .action(run);
}

function growthOf({ total, before }: Budget): string {
  if (!before) return `Growth in ${GROWTH_DAYS} days: not known, as git has no bank that old.`;
  const change = total - before.total;
  if (change === 0) return `Growth in ${GROWTH_DAYS} days: none.`;
  const signed = (count: number): string => (change > 0 ? '+' : '-') + figure(Math.abs(count));
  const share = before.total > 0 ? ` (${signed(Math.round((100 * change) / before.total))}%)` : '';
  return `Growth in ${GROWTH_DAYS} days: ${signed(change)} tokens${share}, from ${figure(before.total)} on ${before.date}.`;
}

function statusOf(bank: Bank, budget: Budget): string {
  const { total, limit, parts } = budget;
  const rest = parts.slice(PARTS_SHOWN + 1).length > 0 ? parts.slice(PARTS_SHOWN) : [];
  const row = (tokens: number, name: string): string =>
    `${figure(tokens).padStart(9)}  ${name.replace(/[\r\n]/g, ' ')}`;
  const restTokens = rest.reduce((sum, { tokens }) => sum + tokens, 0);
  return [
    `${bank.dir || '.'}: each task loads about ${figure(total)} tokens, ${Math.round((100 * total) / limit)}% of the budget of ${figure(limit)}.`,
    ...parts
      .slice(0, parts.length - rest.length)
      .map(({ path, tokens, kind }) => row(tokens, kind === 'rules' ? `${path} (rules)` : path)),
    ...(rest.length > 0 ? [row(restTokens, `${rest.length} more files`)] : []),
    growthOf(budget),
    ...(total > limit ? ['Over the budget. "mb clean" archives old entries.'] : []),
  ].join('\n');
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
  const root = await findProjectRoot(process.cwd());
  const project = openProject(root);
  const banks = await findBanks(project);
  const statuses = await Promise.all(
    banks.map(async (bank) =>
      [statusOf(bank, await budgetOf(project, bank)), ...(await agentRows(project, bank))].join('\n'),
    ),
  );
  say(statuses.join('\n\n') || 'There is no memory bank here. "mb init" creates one.');
  const failures = hookFailures(root);
  const last = failures.at(-1);
  if (last)
    say(
      `Hook failures this week: ${failures.length}, in ${hookLogOf(root)}. The last, of ${last.hook}: ${last.text}`,
    );
}
