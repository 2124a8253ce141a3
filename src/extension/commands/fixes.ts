// What the quick fixes run.
import { l10n } from 'vscode';
import type { ChangePlan } from '../../core/changes/plan';
import { planRuleOff, planSafeFixes } from '../../core/check/fix';
import { carryOut } from '../../workflows/carryOut';
import { fixCauses } from '../../workflows/fixCauses';
import { confirmStatements } from '../../workflows/verify';
import type { CheckedProject } from '../state/checkedProject';
import type { Command } from './command';
import { job } from './job';

export const applyFix: Command<{ project: CheckedProject; plan: ChangePlan }> = (
  _services,
  { project, plan },
) => project.apply(plan);

export const previewFix = job<{ project: CheckedProject; plan: ChangePlan }>(
  'with a bank',
  (editor, { plan }) => carryOut(editor, plan, { yes: plan.title }),
);

export const confirm = job<{ project: CheckedProject; ids: string[] }>(
  'with a bank',
  async (editor, { ids }) => {
    // The ledger's file names mean nothing to the reader.
    await confirmStatements({ ...editor, show: ({ notes }) => notes.forEach(editor.tell) }, ids);
    editor.conclude();
  },
);

export const fixAll = job('with a bank', async (editor) => {
  await carryOut(editor, await planSafeFixes(editor.project.open()));
  editor.conclude(l10n.t('There is nothing that can be fixed safely.'));
});

export const fixCause = job<{ project: CheckedProject; cause: string }>(
  'with a bank',
  async (editor, { cause }) => {
    if ((await fixCauses(editor, [cause])) !== 'declined') editor.conclude();
  },
);

export const turnRuleOff = job<{ project: CheckedProject; rule: string }>(
  'with a bank',
  async (editor, { rule }) => {
    await carryOut(editor, await planRuleOff(editor.project.open(), rule));
    editor.conclude(l10n.t('{0} is already off.', rule));
  },
);
