import { l10n, window } from 'vscode';
import { contractState, planContractEnd } from '../../core/agents/contract/contracts';
import { carryOut } from '../../workflows/carryOut';
import { startContract } from '../../workflows/contract';
import { inform } from '../ui/notifications';
import { translate } from '../ui/wording';
import { answered } from './command';
import { job } from './job';

export const contract = job('with a bank', async (editor) => {
  const project = editor.project.open();
  const title = l10n.t('Limit a Task to Certain Files');
  const { state, summary } = await contractState(project.workspace.files, Date.now());
  if (state === 'active') {
    const endings = [
      { label: l10n.t('Complete it'), status: 'complete' as const },
      { label: l10n.t('Cancel it'), status: 'cancelled' as const },
    ];
    const ending = answered(await window.showQuickPick(endings, { title, placeHolder: translate(summary) }));
    await carryOut(editor, await planContractEnd(project, ending.status));
  } else {
    const task = answered(await window.showInputBox({ title, prompt: l10n.t('What is the task?') }));
    const prompt = l10n.t('Which files, folders or patterns may it change? Put commas between them.');
    const typed = answered(await window.showInputBox({ title, prompt, value: editor.project.activePath }));
    const names = typed.split(',').map((name) => name.trim().replaceAll('\\', '/'));
    await startContract(editor, task, names.filter(Boolean));
  }
  void inform([translate((await contractState(project.workspace.files, Date.now())).summary)]);
});
