import { Sitting } from '../../core/upkeep/verify/sitting';
import { briefAgent } from '../../workflows/update';
import type { FollowUp } from '../state/followUp';
import type { Target } from './choices';
import { job } from './job';
import { verifyNext } from './verify';

/** The next step of the loop that is being followed: further findings, or the statements that are due. */
export const goOn = job<Target & { followUp?: FollowUp }>('pages', async (editor, { followUp }) => {
  // A notification can outlast the watching.
  const { next, ids } = editor.services.followUps.of(editor.project) ?? followUp ?? {};
  if (next?.from !== undefined) return briefAgent(editor, 'user', next);
  const sitting = next?.sitting ?? new Sitting();
  if (ids) sitting.pass(ids);
  return verifyNext(editor, sitting);
});
