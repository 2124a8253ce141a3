import { message } from '../core/base/message';
import type { ChangePlan } from '../core/changes/plan';
import { undoLast } from '../node/writing/undo';
import type { FrontEnd } from './frontEnd';

/** Undefined when there is nothing to undo. The last change can be days old or another window's, so it is shown first. */
export async function undo(front: FrontEnd): Promise<ChangePlan | 'declined' | undefined> {
  const { root, buffers, git, dryRun, ask, writing } = front;
  if (!dryRun && !ask) return writing(() => undoLast(root, { buffers, git }));
  const plan = await undoLast(root, { buffers, git, dryRun: true });
  if (dryRun || !plan) return plan;
  const [text, no] = [message('Undo as shown in the preview?'), message('Keep the change')];
  if (plan.changes.length > 0 && !(await ask?.({ plan, text, yes: plan.title, no }))) return 'declined';
  return writing(() => undoLast(root, { buffers, git, expected: plan.entry }));
}
