import { CancellationError, window } from 'vscode';
import type { ChangePlan } from '../../core/changes/plan';
import type { Preview } from '../providers/preview';
import { translate } from '../ui/wording';
import { filesOf } from './changeText';

interface Wording {
  question: string;
  refusal: string;
  /** By default the plan's title. */
  consent?: string;
  detail?: string;
}

/**
 * Shows the plan, and ends the command quietly unless the user agrees. It asks with a quick pick,
 * because that stays open while the user scrolls through the diff and a dialog blocks that.
 */
export async function consentTo(preview: Preview, plan: ChangePlan, wording: Wording): Promise<void> {
  const { question, refusal, consent = translate(plan.title), detail } = wording;
  const yes = { label: consent, description: filesOf(plan), detail };
  const answer = await preview.during(plan, () =>
    window.showQuickPick([yes, { label: refusal }], { placeHolder: question, ignoreFocusOut: true }),
  );
  if (answer !== yes) throw new CancellationError();
}
