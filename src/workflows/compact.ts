import { message } from '../core/base/message';
import { checkProject } from '../core/check/check';
import { planClean, type Cleaning } from '../core/upkeep/clean/clean';
import type { CleanOptions } from '../core/upkeep/clean/shrink';
import { condenseBrief, planProvenance } from '../core/upkeep/condense';
import type { Outcome } from '../core/upkeep/update/outcome';
import { carryOut, type Result } from './carryOut';
import { delegate } from './delegate';
import { projectOf, read, type FrontEnd } from './frontEnd';

export const findOldEntries = (front: FrontEnd, options: CleanOptions = {}): Promise<Cleaning> =>
  read(front, message('Looking for old entries…'), (project) => planClean(project, options));

/** Archives old entries until the bank fits, and with `split` moves sections to topics where that is not enough. */
export async function compact(
  front: FrontEnd,
  options: CleanOptions = {},
): Promise<Cleaning & { result: Result }> {
  const cleaning = await findOldEntries(front, options);
  const isSplit = cleaning.topics.length + cleaning.rules.length > 0;
  const result = await carryOut(front, cleaning.plan, {
    text: isSplit
      ? message('Move these sections to topics, word for word?')
      : message('Move these old entries to the archive, word for word?'),
    yes: isSplit ? message('Split the bank') : message('Archive them'),
    no: message('Leave them'),
    detail: message('Each task then loads {0} tokens instead of {1}.', cleaning.after, cleaning.before),
  });
  return { ...cleaning, result };
}

/** For when archiving is not enough. */
export async function condense(front: FrontEnd, budget?: number): Promise<Outcome | undefined> {
  const [report, brief] = await read(front, message('Measuring the memory bank…'), (project) =>
    Promise.all([checkProject(project), condenseBrief(project, { budget })]),
  );
  return delegate(
    front,
    { brief, draftable: true, finish: (before) => planProvenance(projectOf(front), before) },
    report,
  );
}
