import { l10n, window } from 'vscode';
import { configOf } from '../../core/bank/config';
import { findBanks } from '../../core/bank/discovery';
import type { Project } from '../../core/project/project';
import { planAgentRules, planRepair, type AgentRulesOptions } from '../../core/setup/agentRules';
import { inform } from '../ui/notifications';
import { describeApplied } from './changeText';
import { chooseAgents, chooseProject, type Target } from './choices';
import { answered, type Command } from './command';
import { consentTo } from './consent';

async function chooseOptions(project: Project, title: string): Promise<AgentRulesOptions> {
  const { reading, writing } = await configOf(project);
  const skills = {
    label: l10n.t('Add skills'),
    detail: l10n.t('Initialize, update, status, handoff and refresh, and a read-only subagent'),
    picked: true,
  };
  const essentials = {
    label: l10n.t('Read the essentials first'),
    detail: l10n.t('The brief and the active context before each task, and the rest when needed'),
    picked: reading === 'essentials',
  };
  const asks = {
    label: l10n.t('Ask before writing'),
    detail: l10n.t('The agent proposes each change to the bank and waits for your yes'),
    picked: writing === 'ask',
  };
  const placeHolder = l10n.t('How should they use the memory bank?');
  const chosen = answered(
    await window.showQuickPick([skills, essentials, asks], { title, placeHolder, canPickMany: true }),
  );
  return {
    skills: chosen.includes(skills),
    reading: chosen.includes(essentials) ? 'essentials' : 'all',
    writing: chosen.includes(asks) ? 'ask' : 'direct',
  };
}

export const writeRules: Command<Target> = {
  name: 'writeRules',
  needsTrust: true,
  async run({ projects }, target) {
    const checked = await chooseProject(projects, target, 'with a bank');
    const title = l10n.t('Write Agent Rules');
    const agents = await chooseAgents(checked.open(), title);
    if (agents.length === 0) return void inform([l10n.t('No agent was chosen, so nothing was written.')]);
    const options = await chooseOptions(checked.open(), title);
    const plan = await planAgentRules(checked.open(), { agents, ...options });
    await checked.apply(plan);
    void inform(describeApplied(plan, l10n.t('The agent rules are up to date.')));
  },
};

export const removeRules: Command<Target> = {
  name: 'removeRules',
  needsTrust: true,
  async run({ projects, preview }, target) {
    const checked = await chooseProject(projects, target, 'with a bank');
    const plan = await planAgentRules(checked.open(), { remove: true });
    await checked.vet(plan);
    if (plan.changes.length > 0)
      await consentTo(preview, plan, {
        question: l10n.t('Remove as shown in the preview?'),
        refusal: l10n.t('Keep them'),
      });
    await checked.apply(plan);
    void inform(describeApplied(plan, l10n.t('There are no generated rules or skills here.')));
  },
};

export const repairAgent: Command<Target> = {
  name: 'repairAgent',
  needsTrust: true,
  async run({ projects }, target) {
    const checked = await chooseProject(projects, target, 'with a bank');
    const project = checked.open();
    const bank = (await findBanks(project)).find(({ dir }) => dir === target?.bank);
    if (!bank || !target?.agent) return;
    const plan = await planRepair(project, bank, target.agent);
    await checked.apply(plan);
    void inform(describeApplied(plan, l10n.t('The agent rules are up to date.')));
  },
};
