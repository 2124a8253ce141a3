import { checkProject, type Report } from '../core/check/check';
import { outcomeOf, type Outcome } from '../core/upkeep/update/outcome';
import { carryOut } from './carryOut';
import { projectOf, type Errand, type FrontEnd } from './frontEnd';

/** Gives the errand to the user's agent. Where the front end waits for it, returns what it did to the bank. */
export async function delegate(
  front: FrontEnd,
  errand: Errand,
  before: Report,
): Promise<Outcome | undefined> {
  if (!(await front.handOver(errand))) return undefined;
  const rest = await errand.finish?.(before);
  if (rest && rest.changes.length + rest.notes.length > 0) await carryOut(front, rest, { yes: rest.title });
  return outcomeOf(before, await checkProject(projectOf(front)));
}
