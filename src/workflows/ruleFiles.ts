import { message } from '../core/base/message';
import { checkProject } from '../core/check/check';
import { rulesBrief } from '../core/upkeep/ruleWeight/brief';
import { reviewRules, type RuleReview } from '../core/upkeep/ruleWeight/review';
import { planOfScopings } from '../core/upkeep/ruleWeight/scoping';
import type { Outcome } from '../core/upkeep/update/outcome';
import { carryOut, type Result } from './carryOut';
import { delegate } from './delegate';
import { read, type FrontEnd } from './frontEnd';

export const readRules = (front: FrontEnd): Promise<RuleReview> =>
  read(front, message('Reading the rule files…'), reviewRules);

/** Limits each rule that the user agrees to, to the files that it concerns. */
export async function scopeRules(front: FrontEnd, { scopings }: RuleReview): Promise<Result> {
  if (scopings.length === 0) return 'unwritten';
  const title = message('These rules load for every task, and concern only some files');
  const chosen = front.choose ? await front.choose(title, scopings, planOfScopings) : scopings;
  return chosen.length > 0 ? carryOut(front, planOfScopings(chosen)) : 'declined';
}

/** For the repeats, and for what only a reader can scope. */
export async function trimRules(front: FrontEnd): Promise<Outcome | undefined> {
  const [report, review] = await read(front, message('Reading the rule files…'), (project) =>
    Promise.all([checkProject(project), reviewRules(project)]),
  );
  const awaited = message('to trim the rule files');
  return delegate(front, { brief: rulesBrief(review), awaited, draftable: false }, report);
}
