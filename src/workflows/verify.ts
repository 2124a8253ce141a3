import { hasPages } from '../core/agents/pages/pages';
import { noBankError } from '../core/bank/absence';
import { message } from '../core/base/message';
import { checkProject, type Report } from '../core/check/check';
import type { Project } from '../core/project/project';
import { queueOf, type Selection } from '../core/upkeep/verify/queue';
import type { Assessment } from '../core/verdicts/assessment';
import { planConfirmation, planRecording, type Recording } from '../core/verdicts/recording/recording';
import { projectPathOf } from '../node/project';
import { carryOut } from './carryOut';
import { projectOf, read, type Errand, type FrontEnd } from './frontEnd';

export interface Due {
  project: Project;
  report: Report;
  queue: Assessment[];
}

/** What is due, the riskiest first. `batchOf` makes a brief of it. */
export const readDue = (front: FrontEnd, selection?: Selection): Promise<Due> =>
  read(front, message('Checking the memory bank…'), async (project) => {
    const report = await checkProject(project);
    if (!hasPages(report)) throw await noBankError(project);
    return { project, report, queue: await queueOf(project, report, selection) };
  });

/** Checks an agent's answer, and stores the verdicts that stand up. */
export async function recordVerdicts(front: FrontEnd, answer: string): Promise<Recording> {
  const recording = await read(front, message('Checking the evidence…'), (project) =>
    planRecording(project, answer, { now: new Date(), pathOf: (name) => projectPathOf(front.root, name) }),
  );
  if (recording.plan.changes.length > 0) await carryOut(front, recording.plan);
  return recording;
}

/** The user's "This is right". */
export async function confirmStatements(front: FrontEnd, ids: string[]): Promise<void> {
  await carryOut(front, await planConfirmation(projectOf(front), ids, new Date()));
}

export const errandFor = ({ brief, ids }: { brief: string; ids: string[] }): Errand => ({
  brief,
  ids,
  awaited: message('to verify the notes'),
  draftable: false,
});
