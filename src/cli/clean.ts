import { InvalidArgumentError, type Command } from 'commander';
import { diffOf } from '../core/changes/diff';
import { checkProject } from '../core/check/check';
import { planClean } from '../core/upkeep/clean/clean';
import { condenseBrief, planProvenance } from '../core/upkeep/condense';
import { describeOutcome, outcomeOf } from '../core/upkeep/update/outcome';
import { findProjectRoot, openProject } from '../node/project';
import { say } from './output';
import { carryOut } from './plans';
import { withProgress } from './progress';
import { answerTo, hasTerminal, waitForAgent } from './terminal';
import { addWriteFlags, type WriteFlags } from './writeFlags';

interface CleanFlags extends WriteFlags {
  budget?: number;
  prompt?: boolean;
}

function tokenCount(given: string): number {
  if (!/^[1-9]\d{0,11}$/.test(given)) throw new InvalidArgumentError('It must be a whole number above 0.');
  return Number(given);
}

export function register(program: Command): void {
  const command = program
    .command('clean')
    .description('archive old entries until the bank fits its budget')
    .option('--budget <tokens>', 'what each task may load', tokenCount)
    .option('--prompt', 'only print a brief for your agent to condense the bank');
  addWriteFlags(command).action(run);
}

async function handToAgent(root: string, budget: number | undefined): Promise<void> {
  const project = openProject(root);
  const before = await checkProject(project);
  say(`\n${await condenseBrief(project, { budget })}`);
  if (!(await waitForAgent())) return;
  const provenance = await planProvenance(openProject(root), before);
  if (provenance.changes.length + provenance.notes.length > 0)
    await carryOut(root, provenance, { ask: true });
  const outcome = outcomeOf(before, await checkProject(openProject(root)));
  say(diffOf(outcome.changes) || 'The bank has not changed.');
  say(describeOutcome(outcome));
}

async function run({ budget, prompt, dryRun, yes }: CleanFlags): Promise<void> {
  const root = findProjectRoot(process.cwd());
  if (prompt) return say(await condenseBrief(openProject(root), { budget }));
  const { plan, fits } = await withProgress('Reading the history', () =>
    planClean(openProject(root), { budget }),
  );
  const isApplied = await carryOut(root, plan, { ask: true, dryRun, yes });
  if (fits) return;
  const isInteractive = hasTerminal() && !dryRun && !yes && (isApplied || plan.changes.length === 0);
  if (!isInteractive) {
    const call = budget === undefined ? 'mb clean --prompt' : `mb clean --budget ${budget} --prompt`;
    return say(`"${call}" prints a brief for your agent to condense the rest.`);
  }
  const answer = await answerTo('Show a brief for your agent to condense the rest? [y/N] ');
  if (/^y/i.test(answer?.trim() ?? '')) await handToAgent(root, budget);
}
