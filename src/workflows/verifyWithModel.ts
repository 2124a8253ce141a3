import { faultOf } from '../core/upkeep/verify/answerFile';
import { BATCH_ROOM, type Batch } from '../core/upkeep/verify/batch';
import { Conversation, type Model } from '../core/upkeep/verify/conversation';
import type { Sitting } from '../core/upkeep/verify/sitting';
import type { FrontEnd } from './frontEnd';
import { readDue, recordVerdicts } from './verify';

const MOST_CORRECTIONS = 2;
/** After so many batches in a row without a verdict, the model is not up to the work. */
const MOST_IN_VAIN = 2;
/** The rest of a model's window is for the code that it reads. */
const BRIEF_SHARE = 1 / 4;

export interface Progress {
  /** The statements that were due at the start, those of them that the model is through with, and those that got a verdict. */
  total: number;
  asked: number;
  settled: number;
}

async function settle(
  front: FrontEnd,
  conversation: Conversation,
  { brief, ids }: Batch,
  onSettled: (count: number) => void,
): Promise<void> {
  let unsettled = ids;
  let answer = await conversation.start(brief);
  for (let corrections = 0; answer !== undefined; corrections++) {
    const fault = faultOf(answer);
    const { accepted = [], refused = [] } = fault ? {} : await recordVerdicts(front, answer);
    const left = unsettled.filter((id) => !accepted.some((verdict) => verdict.id === id));
    onSettled(unsettled.length - left.length);
    unsettled = left;
    if (left.length === 0 || corrections === MOST_CORRECTIONS) return;
    answer = await (fault ? conversation.objectToFault(fault) : conversation.askForRest(left, refused));
  }
}

/** Asks once about each statement that is due, and records each answer as it comes. The model stops it by rejecting. */
export async function verifyWithModel(
  front: FrontEnd,
  model: Model,
  sitting: Sitting,
  onProgress: (progress: Progress) => void,
): Promise<void> {
  const room = Math.min(BATCH_ROOM, model.room * BRIEF_SHARE);
  let due = await readDue(front, sitting.selection);
  const unasked = new Set(due.queue.map(({ statement }) => statement.id));
  const total = unasked.size;
  let settled = 0;
  const report = (): void => onProgress({ total, asked: total - unasked.size, settled });
  for (let inVain = 0; inVain < MOST_IN_VAIN; due = await readDue(front, sitting.selection)) {
    report();
    const queue = due.queue.filter(({ statement }) => unasked.has(statement.id));
    const batch = await sitting.nextBatch(due.project, queue, { delivery: 'model', room });
    if (!batch) return;
    const before = settled;
    await settle(front, new Conversation(model, due.project), batch, (count) => {
      settled += count;
      report();
    });
    sitting.pass(batch.ids);
    for (const id of batch.ids) unasked.delete(id);
    inVain = settled > before ? 0 : inVain + 1;
  }
}
