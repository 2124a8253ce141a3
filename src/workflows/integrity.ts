import { planChecksums, type Checked } from '../core/losses/integrity';
import { carryOut } from './carryOut';
import { projectOf, type FrontEnd } from './frontEnd';

/** Records new pages, and with `accept` the differences as they were when the user saw them. */
export async function recordChecksums(front: FrontEnd, checked: Checked[], accept: boolean): Promise<void> {
  const plan = await planChecksums(projectOf(front), checked, accept);
  if (plan.changes.length > 0) await carryOut(front, plan);
}
