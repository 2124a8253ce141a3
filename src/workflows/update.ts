import { message } from '../core/base/message';
import { checkProject } from '../core/check/check';
import { briefOf } from '../core/upkeep/update/brief';
import type { Outcome } from '../core/upkeep/update/outcome';
import { planOfSteps, updateSteps } from '../core/upkeep/update/steps';
import { carryOut } from './carryOut';
import { delegate } from './delegate';
import { read, type FrontEnd } from './frontEnd';
import { offerUpgrade } from './upgrade';

/** Does what needs no judgement, and briefs the agent on the rest. */
export async function update(front: FrontEnd): Promise<Outcome | undefined> {
  await offerUpgrade(front);
  const steps = await read(front, message('Checking the memory bank…'), updateSteps);
  const title = message('Update Memory Bank: what needs no agent');
  const chosen = steps.length > 0 && front.choose ? await front.choose(title, steps, planOfSteps) : steps;
  if (chosen.length > 0) await carryOut(front, planOfSteps(chosen));

  const { report, brief } = await read(front, message('Gathering what changed…'), async (project) => {
    const report = await checkProject(project);
    return { report, ...(await briefOf(project, report)) };
  });
  return delegate(front, { brief, draftable: true }, report);
}
