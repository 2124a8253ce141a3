import { l10n, window } from 'vscode';
import { contractState, planContract, planContractEnd } from '../../core/agents/contract/contracts';
import type { ChangePlan } from '../../core/changes/plan';
import type { CheckedProject } from '../state/checkedProject';
import { inform } from '../ui/notifications';
import { translate } from '../ui/wording';
import { chooseProject, type Target } from './choices';
import { answered, type Command } from './command';

async function planNext(checked: CheckedProject): Promise<ChangePlan> {
  const project = checked.open();
  const title = l10n.t('Task Contract');
  const { state, summary } = await contractState(project.workspace.files, Date.now());
  if (state === 'active') {
    const endings = [
      { label: l10n.t('Complete it'), status: 'complete' as const },
      { label: l10n.t('Cancel it'), status: 'cancelled' as const },
    ];
    return planContractEnd(
      project,
      answered(await window.showQuickPick(endings, { title, placeHolder: translate(summary) })).status,
    );
  }
  const task = answered(await window.showInputBox({ title, prompt: l10n.t('What is the task?') }));
  const prompt = l10n.t('Which files, folders or patterns may it change? Put commas between them.');
  const scope = answered(await window.showInputBox({ title, prompt, value: checked.activePath })).split(',');
  return planContract(
    project,
    task,
    scope.map((entry) => entry.trim().replaceAll('\\', '/')).filter(Boolean),
    Date.now(),
  );
}

export const contract: Command<Target> = {
  name: 'contract',
  needsTrust: true,
  async run({ projects }, target) {
    const checked = await chooseProject(projects, target, 'with a bank');
    await checked.apply(await planNext(checked));
    void inform([translate((await contractState(checked.open().workspace.files, Date.now())).summary)]);
  },
};
