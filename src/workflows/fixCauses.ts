import { message } from '../core/base/message';
import { planCommonFixes } from '../core/check/fix';
import { carryOut, type Result } from './carryOut';
import { read, type FrontEnd } from './frontEnd';

/** Fixes the findings of these causes in one change, or those of every shared cause if none is named. */
export async function fixCauses(front: FrontEnd, ids: string[]): Promise<Result> {
  const plan = await read(front, message('Planning the fixes…'), (project) => planCommonFixes(project, ids));
  return carryOut(front, plan, {
    text: message('Fix these lines together?'),
    yes: message('Fix them'),
    no: message('Leave them'),
  });
}
