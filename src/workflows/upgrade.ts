import { planShimRetirement } from '../core/agents/pmb';
import { message, UserError } from '../core/base/message';
import type { ChangePlan } from '../core/changes/plan';
import { planUpgrade, type Upgrade } from '../core/setup/upgrade';
import { packTargetOf } from '../node/install/packTarget';
import { carryOut, type Result } from './carryOut';
import { projectOf, type FrontEnd } from './frontEnd';
import { renewMergeDriver } from './mergeDriver';

interface Options {
  /** Retiring a hook always takes a question. With this, so does the upgrade itself. */
  asksFirst?: boolean;
  /** These two are called before their plan is carried out. */
  retiring?: (plan: ChangePlan) => void;
  upgrading?: (upgrade: Upgrade) => void;
}

export async function upgrade(
  front: FrontEnd,
  { asksFirst, retiring, upgrading }: Options,
): Promise<Upgrade & { result: Result }> {
  // It goes first, since the git-hooks pack would join the old hook.
  const retirement = await planShimRetirement(projectOf(front).workspace.files);
  if (retirement) {
    retiring?.(retirement);
    await carryOut(front, retirement, { yes: retirement.title });
  }
  const planned = await planUpgrade(packTargetOf(projectOf(front)));
  upgrading?.(planned);
  const question = asksFirst ? { yes: planned.plan.title } : undefined;
  const result = await carryOut(front, planned.plan, question);
  if (result !== 'declined') await renewMergeDriver(front);
  return { ...planned, result };
}

/** As a step of another job, which an obstacle here must not hold up. It is silent when there is nothing to do. */
export async function offerUpgrade(front: FrontEnd): Promise<void> {
  try {
    const { plan } = await planUpgrade(packTargetOf(projectOf(front)));
    if (plan.changes.length > 0) await carryOut(front, plan, { yes: plan.title });
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    front.tell(message('Nothing was upgraded. {0}', error.reason));
  }
}
