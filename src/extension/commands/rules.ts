import { l10n, QuickPickItemKind, window, type QuickPickItem } from 'vscode';
import type { AgentName } from '../../core/agents/agent';
import { agentSetups, hasAnyOfOurs, type AgentSetup } from '../../core/agents/setups';
import { configOf } from '../../core/bank/config';
import { findBanks } from '../../core/bank/discovery';
import type { Project } from '../../core/project/project';
import { agentOverviews, loadsBank } from '../../core/setup/agentOverviews';
import { planRepair, type AgentRulesOptions } from '../../core/setup/agentRules';
import { targetBank } from '../../core/setup/init/targetBank';
import { carryOut } from '../../workflows/carryOut';
import { changeRules } from '../../workflows/rules';
import { agentsOfEditor, suggestedAgents } from './choices';
import { answered } from './command';
import { job, type Editor } from './job';

function describeSetup({ rule, isSetUp, isUsed }: AgentSetup): string | undefined {
  if (!rule) return isUsed || isSetUp ? l10n.t('does not load the memory bank yet') : undefined;
  if (!rule.isOurs) return l10n.t('your own rule in {0}', rule.path);
  return isSetUp ? rule.path : l10n.t('also reads {0}', rule.path);
}

/** The ticks are what is there, or a suggestion while nothing is. `addsMissing` also ticks the agents in use that have no rule. */
async function chooseRules(project: Project, addsMissing: boolean): Promise<AgentRulesOptions> {
  const alsoUsed = agentsOfEditor();
  const setups = await agentSetups(project.workspace.files, (await targetBank(project)).dir, alsoUsed);
  const isFirst = !hasAnyOfOurs(setups);
  const suggested = isFirst ? await suggestedAgents(project) : [];
  const agents = setups.map((setup) => ({
    name: setup.agent.name,
    label: setup.agent.title,
    description: describeSetup(setup),
    picked: setup.isSetUp || suggested.includes(setup.agent.name) || (addsMissing && setup.isUsed),
  }));
  const { reading, writing } = await configOf(project);
  const skills = {
    label: l10n.t('Skills'),
    description: l10n.t('Such as /memory-bank-update, and a read-only subagent'),
    picked: isFirst || setups.some((setup) => setup.skills.length > 0),
  };
  const essentials = {
    label: l10n.t('Read the essentials first'),
    description: l10n.t('The other files only when a task needs them'),
    picked: reading === 'essentials',
  };
  const asks = {
    label: l10n.t('Ask before writing'),
    description: l10n.t('Each change to the notes waits for your yes'),
    picked: writing === 'ask',
  };
  const line = { label: '', kind: QuickPickItemKind.Separator };
  const chosen = answered(
    await window.showQuickPick<QuickPickItem>([...agents, line, skills, essentials, asks], {
      title: l10n.t('Write Agent Rules'),
      placeHolder: isFirst
        ? l10n.t('Which agents should read the memory bank?')
        : l10n.t('Which agents should read the memory bank? Untick to remove.'),
      canPickMany: true,
    }),
  );
  return {
    agents: agents.filter((agent) => chosen.includes(agent)).map(({ name }) => name),
    only: true,
    alsoUsed,
    skills: chosen.includes(skills),
    reading: chosen.includes(essentials) ? 'essentials' : 'all',
    writing: chosen.includes(asks) ? 'ask' : 'direct',
  };
}

async function writeChosenRules(editor: Editor, addsMissing: boolean): Promise<void> {
  const options = await chooseRules(editor.project.open(), addsMissing);
  if ((await changeRules(editor, options)) === 'declined') return;
  editor.conclude(
    options.agents?.length
      ? l10n.t('The agent rules are up to date.')
      : l10n.t('No agent was chosen, so nothing was written.'),
  );
}

export const writeRules = job('with a bank', (editor) => writeChosenRules(editor, false));

/** For the buttons that say that a rule is missing, where Enter alone has to mend that. */
export const writeMissingRules = job('with a bank', async (editor, target) => {
  const project = editor.project.open();
  const bank = (await findBanks(project)).find(({ dir }) => dir === target?.bank);
  if (!bank || bank.dir === (await targetBank(project)).dir) return writeChosenRules(editor, true);
  // The project's rules lead to its main bank. A package's gets one of its own.
  const lacking = (await agentOverviews(project, bank)).filter((overview) => !loadsBank(overview));
  const items = lacking.map(({ agent }) => ({ label: agent.title, name: agent.name }));
  const placeHolder = l10n.t('Which agent should read {0}?', bank.dir);
  await repair(editor, bank.dir, answered(await window.showQuickPick(items, { placeHolder })).name);
});

export const removeRules = job('with a bank', async (editor) => {
  if ((await changeRules(editor, { remove: true })) !== 'declined')
    editor.conclude(l10n.t('There are no generated rules or skills here.'));
});

export const removeAgent = job('with a bank', async (editor, target) => {
  if (!target?.agent) return;
  const options = { remove: true, agents: [target.agent], alsoUsed: agentsOfEditor() };
  if ((await changeRules(editor, options)) !== 'declined')
    editor.conclude(l10n.t('This agent has no generated rule or skills of its own.'));
});

async function repair(editor: Editor, dir?: string, agent?: AgentName): Promise<void> {
  const project = editor.project.open();
  const bank = (await findBanks(project)).find((each) => each.dir === dir);
  if (!bank || !agent) return;
  await carryOut(editor, await planRepair(project, bank, agent));
  editor.conclude(l10n.t('The agent rules are up to date.'));
}

export const repairAgent = job('with a bank', (editor, target) =>
  repair(editor, target?.bank, target?.agent),
);
