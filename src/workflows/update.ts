import { message } from '../core/base/message';
import { checkProject, type Report } from '../core/check/check';
import { updateBatchOf, type UpdateBatchOptions } from '../core/upkeep/update/brief';
import { outcomeOf, type Outcome } from '../core/upkeep/update/outcome';
import { planOfSteps, updateSteps } from '../core/upkeep/update/steps';
import { startOf } from '../core/upkeep/update/wrongLines';
import { Sitting } from '../core/upkeep/verify/sitting';
import { carryOut } from './carryOut';
import { read, type FrontEnd, type NextStep } from './frontEnd';
import { offerUpgrade } from './upgrade';
import { errandFor, readDue } from './verify';

type Pace = UpdateBatchOptions['pace'];

const check = (front: FrontEnd): Promise<Report> =>
  read(front, message('Checking the memory bank…'), checkProject);

/** Hands over what is wrong and unrecorded, a batch at a time. True once the agent has finished the last. */
export async function briefAgent(front: FrontEnd, pace: Pace, { from, sitting }: NextStep): Promise<boolean> {
  const { brief, bank, next } = await read(front, message('Gathering what changed…'), async (project) =>
    updateBatchOf(project, await checkProject(project), { pace, from }),
  );
  const step = { from: next, sitting };
  const awaited = message('to update the notes');
  if (!(await front.handOver({ brief, awaited, draftable: true, bank: bank.dir, next: step }))) return false;
  return next === undefined || briefAgent(front, pace, step);
}

/** Ends when nothing is due, the user stops, or a batch has brought no verdict. */
async function verifyInBatches(front: FrontEnd, sitting: Sitting): Promise<void> {
  for (let due = await readDue(front); ;) {
    const batch = await sitting.nextBatch(due.project, due.queue, { delivery: 'cli' });
    if (!batch || !(await front.handOver(errandFor(batch)))) return;
    sitting.pass(batch.ids);
    due = await readDue(front);
    const left = new Set(sitting.dueAmong(due.queue));
    if (batch.ids.every((id) => left.has(id))) return;
  }
}

/** Fixes what is safe, and has the agent record what is new and verify what is due. Where the front end waits for it, returns the outcome. */
export async function update(
  front: FrontEnd,
  pace: Pace = 'user',
  firstBank?: string,
): Promise<Outcome | undefined> {
  await offerUpgrade(front);
  const steps = await read(front, message('Checking the memory bank…'), updateSteps);
  const title = message('Update Memory Bank: what needs no agent');
  const chosen = steps.length > 0 && front.choose ? await front.choose(title, steps, planOfSteps) : steps;
  if (chosen.length > 0) await carryOut(front, planOfSteps(chosen));

  const before = await check(front);
  const sitting = new Sitting({}, before.assessments);
  const at = before.banks.findIndex(({ dir }) => dir === firstBank);
  if (!(await briefAgent(front, pace, { sitting, from: at > 0 ? startOf(at) : undefined }))) return undefined;
  await verifyInBatches(front, sitting);
  return outcomeOf(before, await check(front));
}
