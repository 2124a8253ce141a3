import { findBanks } from '../core/bank/discovery';
import { message, UserError } from '../core/base/message';
import type { ChangePlan } from '../core/changes/plan';
import { bankFilesOf } from '../core/losses/guardedFiles';
import { plansForUser, type UserSite } from '../node/install/userFolders';
import { recordVersions } from '../node/losses/keptVersions';
import { applyPlan, effectiveChanges, vetPlan } from '../node/writing/writer';
import { projectOf, type FrontEnd, type Question } from './frontEnd';

/** `unwritten` is a dry run, or a plan with nothing to change. */
export type Result = 'written' | 'unwritten' | 'declined';

/** Vets the plan first, so that no preview promises what the writer would refuse. */
export async function carryOut(front: FrontEnd, whole: ChangePlan, question?: Question): Promise<Result> {
  const { root, buffers, git, dryRun, ask } = front;
  const plan = { ...whole, changes: effectiveChanges(whole) };
  await vetPlan(root, plan, { buffers, git });
  if (dryRun || plan.changes.length === 0) {
    front.show(plan, false);
    if (!dryRun && !(question && ask)) await guardBank(front);
    return 'unwritten';
  }
  if (question && ask && !(await ask({ ...question, plan }))) return 'declined';
  await front.writing(() => applyPlan(root, plan, { buffers, git }));
  front.show(plan, true);
  return 'written';
}

/** For settings outside any project. Returns the folders that were written to, each with its own undo. */
export async function carryOutForUser(
  front: FrontEnd,
  planFor: (site: UserSite) => Promise<ChangePlan>,
  { clineExtension, question }: { clineExtension?: string; question?: (plan: ChangePlan) => Question } = {},
): Promise<string[]> {
  const written: string[] = [];
  const plans = await plansForUser(planFor, clineExtension);
  for (const { root, plan } of plans) {
    const show: FrontEnd['show'] = (...shown) => {
      if (plan.changes.length > 0 || plans.length > 1) front.tell(message('In {0}:', root));
      front.show(...shown);
    };
    const result = await carryOut({ ...front, root, git: false, show }, plan, question?.(plan));
    if (result === 'written') written.push(root);
  }
  return written;
}

/** A run with nothing to write still takes its snapshots, but does not fail for want of a place for them. */
async function guardBank(front: FrontEnd): Promise<void> {
  // An editor takes its own, since only it knows which changes were the user's.
  if (front.buffers || front.git === false) return;
  try {
    const project = projectOf(front);
    await recordVersions(front.root, await bankFilesOf(project, await findBanks(project)));
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
  }
}
