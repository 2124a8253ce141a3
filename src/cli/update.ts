import type { Command } from 'commander';
import { inEnglish } from '../core/base/message';
import { diffOf } from '../core/changes/diff';
import { checkProject } from '../core/check/check';
import { briefOf } from '../core/upkeep/update/brief';
import { describeOutcome, outcomeOf } from '../core/upkeep/update/outcome';
import { planOfSteps, updateSteps, type UpdateStep } from '../core/upkeep/update/steps';
import { findProjectRoot, openProject } from '../node/project';
import { say } from './output';
import { carryOut } from './plans';
import { withProgress } from './progress';
import { lineOf } from './reportText';
import { answerTo, hasTerminal, waitForAgent } from './terminal';
import { upgradeFirst } from './upgrade';
import { addWriteFlags, type WriteFlags } from './writeFlags';

interface UpdateFlags extends WriteFlags {
  prompt?: boolean;
}

export function register(program: Command): void {
  const command = program
    .command('update')
    .description('upgrade, apply safe fixes and a commit summary, then brief your agent')
    .option('--prompt', 'only print the brief');
  addWriteFlags(command).action(run);
}

async function accepted(steps: UpdateStep[]): Promise<UpdateStep[]> {
  const chosen: UpdateStep[] = [];
  for (const [at, step] of steps.entries()) {
    say(diffOf(planOfSteps([step])));
    const answer = await answerTo(`${inEnglish(step.title)}? [y]es, [N]o, [a]ll the rest: `);
    if (answer === undefined) return [];
    if (/^a/i.test(answer.trim())) return [...chosen, ...steps.slice(at)];
    if (/^y/i.test(answer.trim())) chosen.push(step);
  }
  return chosen;
}

async function run({ prompt, dryRun, yes }: UpdateFlags): Promise<void> {
  const root = findProjectRoot(process.cwd());
  const isInteractive = hasTerminal() && !prompt && !dryRun && !yes;
  if (!prompt) await upgradeFirst(root, { dryRun, yes });
  const steps = prompt ? [] : await withProgress('Checking', () => updateSteps(openProject(root)));
  const chosen = isInteractive ? await accepted(steps) : steps;
  if (chosen.length > 0) await carryOut(root, planOfSteps(chosen), { ask: !isInteractive, dryRun, yes });

  const project = openProject(root);
  const before = await checkProject(project);
  const { brief } = await briefOf(project, before);
  say(prompt ? brief : `\nGive this to your agent ("mb update --prompt" prints it alone):\n\n${brief}`);
  if (!isInteractive || !(await waitForAgent())) return;

  const outcome = outcomeOf(before, await checkProject(openProject(root)));
  say(diffOf(outcome.changes) || 'The bank has not changed.');
  for (const finding of outcome.remaining) say(`remaining  ${lineOf(finding)}`);
  for (const finding of outcome.added) say(`new        ${lineOf(finding)}`);
  say(describeOutcome(outcome));
}
