import { l10n } from 'vscode';
import { undoLast } from '../../node/writing/undo';
import { editorBuffers } from '../state/editorBuffers';
import { inform } from '../ui/notifications';
import { translate } from '../ui/wording';
import { filesOf } from './changeText';
import { chooseProject, type Target } from './choices';
import type { Command } from './command';
import { consentTo } from './consent';

export const undo: Command<Target> = {
  name: 'undo',
  needsTrust: true,
  async run({ projects, preview }, target) {
    const checked = await chooseProject(projects, target, 'with a bank');
    // The last change can be days old or come from the command line, so it is shown first.
    const plan = await undoLast(checked.root, { buffers: editorBuffers, dryRun: true });
    if (!plan) return void inform([l10n.t('There is nothing to undo.')]);
    if (plan.changes.length > 0) {
      await consentTo(preview, plan, {
        question: l10n.t('Undo as shown in the preview?'),
        refusal: l10n.t('Keep the change'),
      });
    }

    const done = await checked.write(() =>
      undoLast(checked.root, { buffers: editorBuffers, expected: plan.entry }),
    );
    if (!done) return;
    const undone = done.changes.length > 0 ? [l10n.t('Undid the change to {0}.', filesOf(done))] : [];
    void inform([...undone, ...done.notes.map(translate)]);
  },
};
