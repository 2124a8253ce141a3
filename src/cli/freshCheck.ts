import { diffOf } from '../core/changes/diff';
import { planSafeFixes } from '../core/check/fix';
import { findProjectRoot, openProject, projectPathOf } from '../node/project';
import { nodeWorkspace } from '../node/workspace';
import { applyPlan, vetPlan } from '../node/writing/writer';
import { checkOutcomeOf, type FORMATS } from './checkOutcome';
import { complain } from './output';
import { carryOut } from './plans';
import { withProgress } from './progress';
import { conclude } from './reportText';
import type { WriteFlags } from './writeFlags';

export interface CheckFlags extends WriteFlags {
  format: keyof typeof FORMATS;
  strict?: boolean;
  fix?: boolean;
  since?: string;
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

export async function freshCheck(dir: string | undefined, flags: CheckFlags): Promise<void> {
  const root = findProjectRoot(dir ?? process.cwd());
  const folder = dir === undefined ? '' : projectPathOf(root, dir);
  if (flags.fix) await fix(root, folder, flags);
  const outcome = await withProgress('Checking', () =>
    checkOutcomeOf(nodeWorkspace(root), { ...flags, root, folder }),
  );
  conclude(outcome, flags.strict);
}
