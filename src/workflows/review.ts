import { message } from '../core/base/message';
import { checkProject } from '../core/check/check';
import type { Decision } from '../core/upkeep/review/decisions';
import { planReview, reviewBrief, type ReviewPlan } from '../core/upkeep/review/plan';
import type { FindingsReview } from '../core/upkeep/review/review';
import { reachOf } from '../core/upkeep/update/brief';
import { carryOut } from './carryOut';
import { read, type FrontEnd } from './frontEnd';

export interface WrittenReview extends ReviewPlan {
  /** Without the overtaken ones. */
  decisions: Decision[];
  hasWritten: boolean;
}

/** Writes all decisions as one change. The user has seen each, so nothing is asked. */
export async function writeReview(front: FrontEnd, { decisions }: FindingsReview): Promise<WrittenReview> {
  const { plan, overtaken } = await read(front, message('Planning the fixes…'), (project) =>
    planReview(project, decisions, new Date()),
  );
  const hasWritten = (await carryOut(front, plan)) === 'written';
  return { plan, overtaken, hasWritten, decisions: decisions.filter((each) => !overtaken.includes(each)) };
}

/** One request for all findings that were handed over. It follows the write, so that the agent reads the lines as they are. */
export async function handOverReview(front: FrontEnd, { report, decisions }: FindingsReview): Promise<void> {
  const asked = decisions.filter(({ kind }) => kind === 'asked');
  if (asked.length === 0) return;
  const now = await read(front, message('Checking the memory bank…'), checkProject);
  const findings = asked.map(({ item }) => item.finding);
  const awaited = message('to fix the lines from your review');
  await front.handOver({ brief: reviewBrief(report, now, asked), awaited, ...reachOf(now, findings) });
}
