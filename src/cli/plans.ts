import { findBanks } from '../core/bank/discovery';
import { UserError } from '../core/base/message';
import { diffOf } from '../core/changes/diff';
import type { ChangePlan, FileChange } from '../core/changes/plan';
import { bankFilesOf } from '../core/losses/guardedFiles';
import { plansForUser, type UserSite } from '../node/install/userFolders';
import { recordVersions } from '../node/losses/keptVersions';
import { openProject } from '../node/project';
import { applyPlan, effectiveChanges, vetPlan } from '../node/writing/writer';
import { say } from './output';
import { answerTo, hasTerminal } from './terminal';
import type { WriteFlags } from './writeFlags';

const VERBS: Record<FileChange['kind'], string> = {
  create: 'Created',
  edit: 'Updated',
  delete: 'Deleted',
};

interface CarryOutOptions extends WriteFlags {
  /** The command needs consent, from a terminal or from `yes`. */
  ask?: boolean;
  /** As for `applyPlan`. */
  git?: boolean;
}

/** Prints the diff or the outcome, and the plan's notes. True when files were changed. */
export async function carryOut(
  root: string,
  plan: ChangePlan,
  options: CarryOutOptions = {},
): Promise<boolean> {
  const changes = effectiveChanges(plan);
  await vetPlan(root, plan, { git: options.git });
  if (options.dryRun || changes.length === 0) {
    showPlan(plan);
    const mayWrite = !options.dryRun && (options.yes || !options.ask) && options.git !== false;
    if (mayWrite) await snapshotBank(root);
    return false;
  }
  const asking = options.ask && !options.yes;
  if (asking) {
    showPlan(plan);
    if (!(await consents())) return false;
  }
  await applyPlan(root, plan, { git: options.git });
  showApplied({ ...plan, changes, notes: asking ? [] : plan.notes });
  return true;
}

/** For settings outside any project. */
export async function carryOutForUser(
  planFor: (site: UserSite) => Promise<ChangePlan>,
  { dryRun }: WriteFlags,
): Promise<void> {
  const plans = await plansForUser(planFor);
  for (const { root, plan } of plans) {
    if (plan.changes.length > 0 || plans.length > 1) say(`In ${root}:`);
    await carryOut(root, plan, { dryRun, git: false });
  }
}

/** A run with nothing to write still guards the bank, but does not fail for want of a place to do so. */
async function snapshotBank(root: string): Promise<void> {
  try {
    const project = openProject(root);
    await recordVersions(root, await bankFilesOf(project, await findBanks(project)));
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
  }
}

export function showPlan(plan: ChangePlan): void {
  say(diffOf(plan) || 'Nothing to change.');
  for (const note of plan.notes) say(note);
}

export function showApplied(plan: ChangePlan): void {
  for (const change of plan.changes) say(`${VERBS[change.kind]} ${change.path}`);
  for (const note of plan.notes) say(note);
}

export async function consents(question = 'Apply these changes?'): Promise<boolean> {
  if (!hasTerminal()) {
    say('Nothing was changed. Run again with --yes to apply this.');
    return false;
  }
  const agreed = /^y(es)?$/i.test((await answerTo(`${question} [y/N] `))?.trim() ?? '');
  if (!agreed) say('Nothing was changed.');
  return agreed;
}
