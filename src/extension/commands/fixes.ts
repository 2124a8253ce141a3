// What the quick fixes run.
import { l10n } from 'vscode';
import type { ChangePlan } from '../../core/changes/plan';
import { planRuleOff, planSafeFixes } from '../../core/check/fix';
import type { CheckedProject } from '../state/checkedProject';
import { inform } from '../ui/notifications';
import { describeApplied } from './changeText';
import type { Command } from './command';

export const applyFix: Command<{ project: CheckedProject; plan: ChangePlan }> = {
  name: 'applyFix',
  needsTrust: true,
  run: (_services, { project, plan }) => project.apply(plan),
};

export const fixAll: Command<{ project: CheckedProject }> = {
  name: 'fixAll',
  needsTrust: true,
  async run(_services, { project }) {
    const plan = await planSafeFixes(project.open());
    await project.apply(plan);
    void inform(describeApplied(plan, l10n.t('There is nothing that can be fixed safely.')));
  },
};

export const turnRuleOff: Command<{ project: CheckedProject; rule: string }> = {
  name: 'turnRuleOff',
  needsTrust: true,
  async run(_services, { project, rule }) {
    const plan = await planRuleOff(project.open(), rule);
    await project.apply(plan);
    void inform(describeApplied(plan, l10n.t('{0} is already off.', rule)));
  },
};
