import { Option, type Command } from 'commander';
import { diffOf } from '../core/changes/diff';
import { planSafeFixes } from '../core/check/fix';
import { findProjectRoot, openProject, projectPathOf } from '../node/project';
import { nodeWorkspace } from '../node/workspace';
import { applyPlan, vetPlan } from '../node/writing/writer';
import { FORMATS, checkOutcomeOf } from './checkOutcome';
import { complain } from './output';
import { addWriteFlags, carryOut, type WriteFlags } from './plans';
import { withProgress } from './progress';
import { conclude } from './reportText';

interface CheckFlags extends WriteFlags {
  format: keyof typeof FORMATS;
  strict?: boolean;
  fix?: boolean;
  since?: string;
}

export function register(program: Command): void {
  const command = program
    .command('check [dir]')
    .description('report what the bank gets wrong')
    .addOption(
      new Option('--format <format>', 'how to print the findings')
        .choices(Object.keys(FORMATS))
        .default('text'),
    )
    .option('--strict', 'exit with 1 on warnings too')
    .option('--since <ref>', 'only what was not already wrong in that commit')
    .option('--fix', 'apply the safe fixes first');
  addWriteFlags(command).action(run);
}

async function fix(root: string, folder: string, { format, dryRun }: CheckFlags): Promise<void> {
  const plan = await planSafeFixes(openProject(root), undefined, folder);
  if (plan.changes.length === 0) return;
  if (format === 'text') return void (await carryOut(root, plan, { dryRun }));
  await vetPlan(root, plan);
  // Standard output is for the report alone.
  if (dryRun) complain(diffOf(plan));
  else await applyPlan(root, plan);
}

async function run(dir: string | undefined, flags: CheckFlags): Promise<void> {
  const root = findProjectRoot(dir ?? process.cwd());
  const folder = dir === undefined ? '' : projectPathOf(root, dir);
  if (flags.fix) await fix(root, folder, flags);
  const outcome = await withProgress('Checking', () =>
    checkOutcomeOf(nodeWorkspace(root), { ...flags, root, folder }),
  );
  conclude(outcome, flags.strict);
}
