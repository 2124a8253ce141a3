import { l10n, window } from 'vscode';
import { HANDOFF_FILE } from '../../core/bank/layouts';
import { planHandoff } from '../../core/session/handoff';
import { carryOut } from '../../workflows/carryOut';
import { answered } from './command';
import { job } from './job';

export const handoff = job('with a bank', async (editor) => {
  const note = await window.showInputBox({
    title: l10n.t('Note Where You Stopped'),
    prompt: l10n.t('Where did you stop? The branch and the uncommitted files are added for you.'),
  });
  const plan = await planHandoff(editor.project.open(), answered(note));
  await carryOut(editor, plan);
  await window.showTextDocument(editor.project.uriOf(HANDOFF_FILE));
  if (plan.notes.length > 0) editor.conclude();
});
