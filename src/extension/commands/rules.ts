import { env, l10n, window, workspace } from 'vscode';
import { configOf } from '../../core/bank/config';
import { findBanks } from '../../core/bank/discovery';
import type { Project } from '../../core/project/project';
import { customInstructions, planRepair, type AgentRulesOptions } from '../../core/setup/agentRules';
import { carryOut } from '../../workflows/carryOut';
import { changeRules, changeUserRules } from '../../workflows/rules';
import { inform } from '../ui/notifications';
import { chooseAgents } from './choices';
import { answered, offer } from './command';
import { job } from './job';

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

export const writeRules = job('with a bank', async (editor) => {
  const [project, title] = [editor.project.open(), l10n.t('Write Agent Rules')];
  const agents = await chooseAgents(project, title);
  if (agents.length === 0) return editor.conclude(l10n.t('No agent was chosen, so nothing was written.'));
  await changeRules(editor, { agents, ...(await chooseOptions(project, title)) });
  editor.conclude(l10n.t('The agent rules are up to date.'));
});

export const removeRules = job('with a bank', async (editor) => {
  if ((await changeRules(editor, { remove: true })) !== 'declined')
    editor.conclude(l10n.t('There are no generated rules or skills here.'));
});

export const repairAgent = job('with a bank', async (editor, target) => {
  const project = editor.project.open();
  const bank = (await findBanks(project)).find(({ dir }) => dir === target?.bank);
  if (!bank || !target?.agent) return;
  await carryOut(editor, await planRepair(project, bank, target.agent));
  editor.conclude(l10n.t('The agent rules are up to date.'));
});

export const copyInstructions = job('with a bank', async (editor) => {
  await env.clipboard.writeText(await customInstructions(editor.project.open()));
  const confirmation = l10n.t(
    "Copied the instructions. Cline has no Custom Instructions box any more: paste them into a rule in its Rules panel, or into Cursor's User Rules.",
  );
  if (!workspace.isTrusted) return void inform([confirmation]);
  offer(editor.services, [confirmation], l10n.t('Install as Global Cline Rule'), async () => {
    await changeUserRules(editor, { agents: ['cline'] });
    editor.conclude(l10n.t('The global Cline rule is up to date.'));
  });
});
