import { l10n, window } from 'vscode';
import { HANDOFF_FILE } from '../../core/bank/layouts';
import { planHandoff } from '../../core/session/handoff';
import { inform } from '../ui/notifications';
import { describeApplied } from './changeText';
import { chooseProject, type Target } from './choices';
import { answered, type Command } from './command';

export const handoff: Command<Target> = {
  name: 'handoff',
  needsTrust: true,
  async run({ projects }, target) {
    const checked = await chooseProject(projects, target, 'with a bank');
    const note = await window.showInputBox({
      title: l10n.t('Write Handoff'),
      prompt: l10n.t('Where did you stop? The branch and the uncommitted files are added for you.'),
    });
    const plan = await planHandoff(checked.open(), answered(note));
    await checked.apply(plan);
    await window.showTextDocument(checked.uriOf(HANDOFF_FILE));
    if (plan.notes.length > 0) void inform(describeApplied(plan, ''));
  },
};
