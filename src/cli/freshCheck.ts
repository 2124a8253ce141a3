import fs from 'node:fs';
import { diffOf } from '../core/changes/diff';
import type { ChangePlan } from '../core/changes/plan';
import { planSafeFixes } from '../core/check/fix';
import { findProjectRoot, reopenProject, projectPathOf } from '../node/project';
import { nodeWorkspace } from '../node/workspace';
import { carryOut } from '../workflows/carryOut';
import { checkOutcomeOf, type FORMATS } from './checkOutcome';
import { acting, show } from './frontEnd';
import { complain } from './output';
import { withProgress } from './progress';
import { conclude } from './reportText';
import type { WriteFlags } from './writeFlags';

export interface CheckFlags extends WriteFlags {
  format: keyof typeof FORMATS;
  strict?: boolean;
  fix?: boolean;
  since?: string;
}

/** Where standard output is for the report alone. */
function showAside(plan: ChangePlan, isWritten: boolean): void {
  if (!isWritten) complain(diffOf(plan));
}

async function fix(root: string, folder: string, flags: CheckFlags): Promise<void> {
  const plan = await planSafeFixes(reopenProject(root), undefined, folder);
  if (plan.changes.length > 0)
    await carryOut({ ...acting(flags, root), show: flags.format === 'text' ? show : showAside }, plan);
}

export async function freshCheck(dir: string | undefined, flags: CheckFlags): Promise<void> {
  const root = findProjectRoot(dir ?? process.cwd());
  const folder = dir === undefined ? '' : projectPathOf(root, dir);
  if (flags.fix) await fix(root, folder, flags);
  const outcome = await withProgress('Checking', () =>
    checkOutcomeOf(nodeWorkspace(root), { ...flags, root, folder }),
  );
  conclude(outcome, flags.strict);
  const summaryFile = process.env.GITHUB_STEP_SUMMARY;
  if (summaryFile && outcome.summary) fs.appendFileSync(summaryFile, outcome.summary);
}
