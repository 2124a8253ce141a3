import { message } from '../core/base/message';
import { planMerges } from '../core/check/fix';
import { carryOut, type Result } from './carryOut';
import { read, type FrontEnd } from './frontEnd';

export async function mergeConflicts(front: FrontEnd): Promise<Result> {
  const plan = await read(front, message('Planning the fixes…'), planMerges);
  return carryOut(front, plan, { yes: plan.title });
}
