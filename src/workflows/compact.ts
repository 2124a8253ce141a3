import { message, UserError, type Message } from '../core/base/message';
import { checkProject } from '../core/check/check';
import { planClean, type Cleaning } from '../core/upkeep/clean/clean';
import type { CleanOptions } from '../core/upkeep/clean/shrink';
import { condenseBrief, planProvenance } from '../core/upkeep/condense';
import { ruleSavingsOf } from '../core/upkeep/ruleWeight/review';
import { outlineOf, type SplitOutline } from '../core/upkeep/splitOutline';
import type { Outcome } from '../core/upkeep/update/outcome';
import { vetPlan } from '../node/writing/writer';
import { carryOut, type Result } from './carryOut';
import { delegate } from './delegate';
import { projectOf, read, type FrontEnd } from './frontEnd';

type Compacted = Cleaning & { result: Result };

/** The two ways to shrink a bank for which archiving is not enough. The split archives too. */
export interface SplitChoice {
  archiving: Cleaning;
  split: Cleaning;
  outline: SplitOutline;
}

export const findRuleSavings = (front: FrontEnd): ReturnType<typeof ruleSavingsOf> =>
  read(front, message('Reading the rule files…'), ruleSavingsOf);

export const findOldEntries = (front: FrontEnd, options: CleanOptions = {}): Promise<Cleaning> =>
  read(front, message('Looking for old entries…'), (project) => planClean(project, options));

async function askAndWrite(front: FrontEnd, cleaning: Cleaning): Promise<Compacted> {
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

/** Archives old entries until the bank fits, and with `split` moves sections to topics where that is not enough. */
export const compact = async (front: FrontEnd, options: CleanOptions = {}): Promise<Compacted> =>
  askAndWrite(front, await findOldEntries(front, options));

async function refusalOf({ root, buffers, git }: FrontEnd, { plan }: Cleaning): Promise<Message | undefined> {
  try {
    await vetPlan(root, plan, { buffers, git });
    return undefined;
  } catch (error) {
    if (error instanceof UserError) return error.reason;
    throw error;
  }
}

/** Where archiving is not enough and a split does more, `choose` gives one of the two, or neither. */
export async function compactOrSplit(
  front: FrontEnd,
  choose: (choice: SplitChoice) => Promise<Cleaning | undefined>,
): Promise<Compacted> {
  const archiving = await findOldEntries(front);
  const { split, ...alone } = archiving;
  if (!split) return askAndWrite(front, archiving);
  // A split that cannot be written is no reason not to archive.
  const refusal = await refusalOf(front, split);
  if (refusal) return askAndWrite(front, { ...alone, obstacles: [refusal] });
  const outline = await read(front, message('Reading the project…'), (project) => outlineOf(project, split));
  const chosen = await choose({ archiving, split, outline });
  if (!chosen) return { ...archiving, result: 'declined' };
  return { ...chosen, result: await carryOut(front, chosen.plan) };
}

/** For when moving text is not enough. */
export async function condense(front: FrontEnd, budget?: number): Promise<Outcome | undefined> {
  const [report, brief] = await read(front, message('Measuring the memory bank…'), (project) =>
    Promise.all([checkProject(project), condenseBrief(project, { budget })]),
  );
  return delegate(
    front,
    {
      brief,
      awaited: message('to condense the notes'),
      draftable: true,
      finish: (before) => planProvenance(projectOf(front), before),
    },
    report,
  );
}
