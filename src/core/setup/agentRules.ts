import type { Agent, AgentName } from '../agents/agent';
import { AGENTS, agentsAmong, agentsInUse, detectAgents } from '../agents/agents';
import { skipBorrowedRules } from '../agents/borrowedRules';
import { cautionsAbout, loadOf } from '../agents/budget/load';
import { generatorAdvice } from '../agents/generators';
import { instructionsFor, type BankOutline, type Modes } from '../agents/instructions';
import { dropExceptions, explainHiding, hidingAmong, keepReadable } from '../agents/ignoreFiles';
import { isInForce, rulesFoundBy } from '../agents/loading';
import { ruleFilesIn } from '../agents/ruleFiles';
import { headerEdit } from '../agents/ruleHeader';
import { planRules } from '../agents/rulePlan';
import { isOurRule, planRuleRemoval } from '../agents/ruleRemoval';
import { planSkillRemoval, planSkills } from '../agents/skills';
import { agentStatuses } from '../agents/status';
import type { Bank } from '../bank/bank';
import { readConfig } from '../bank/config';
import { JOURNAL_NAMES, HANDOFF_FILE, rankOf } from '../bank/layouts';
import { saveSetting } from '../bank/settings';
import { languageFor, LANGUAGES, type Language } from '../bank/templates/languages';
import { applyEdits } from '../base/edits';
import { message } from '../base/message';
import { joinPath, relativePath } from '../base/paths';
import type { Files } from '../base/ports';
import { textIn } from '../base/textIn';
import { putBlock } from '../changes/blockInFile';
import { Draft } from '../changes/draft';
import type { ChangePlan, Changes } from '../changes/plan';
import { ignore, unignore } from '../project/gitignore';
import { Project } from '../project/project';
import { targetBank } from './init/targetBank';
import { isInstalled } from './packs/inventory';

export interface AgentRulesOptions extends Modes {
  /** The detected agents by default; for removal, all. */
  agents?: AgentName[];
  remove?: boolean;
  /** Also write the skills and the reading subagent. Removal always takes them. */
  skills?: boolean;
  /** The subagent's. */
  model?: string;
}

export async function planAgentRules(project: Project, options: AgentRulesOptions = {}): Promise<ChangePlan> {
  const draft = new Draft(project.workspace.files);
  if (options.remove) {
    const chosen = options.agents ? agentsAmong(AGENTS, options.agents) : AGENTS;
    const inUse = await agentsInUse(draft);
    await planRuleRemoval(draft, chosen, AGENTS, inUse);
    const staying = inUse.filter((agent) => !chosen.includes(agent));
    if (!(await planSkillRemoval(draft, chosen, staying, AGENTS))) await unignore(draft, HANDOFF_FILE);
    await dropExceptions(draft, chosen, HANDOFF_FILE);
    return { title: message('Remove agent rules'), ...draft.changes() };
  }
  const bank = await targetBank(project);
  const names = options.agents ?? (await detectAgents(project));
  await saveModes(draft, options);
  await addRules(draft, project, bank, names, await languageFor(project, bank));
  if (options.skills) {
    await planSkills(draft, agentsAmong(AGENTS, names), { folder: bank.dir, model: options.model });
    await ignore(draft, project, HANDOFF_FILE);
  }
  await keepReadable(draft, agentsAmong(AGENTS, names), HANDOFF_FILE);
  // What is known of a bank's rules is kept with the bank, so this takes a copy.
  const load = await loadOf(new Project({ ...project.workspace, files: draft }), { ...bank });
  for (const caution of cautionsAbout(load)) draft.note(caution);
  if (bank.files.length === 0)
    draft.note(message('There is no memory bank in {0} yet. Initialize it next.', bank.dir));
  return { title: message('Write agent rules'), ...draft.changes() };
}

/** Makes one agent load the bank once: puts its idle rule in force, adds a rule, or takes out our second copy. */
export async function planRepair(project: Project, bank: Bank, name: AgentName): Promise<ChangePlan> {
  const draft = new Draft(project.workspace.files);
  const status = (await agentStatuses(project, bank)).find(({ agent }) => agent.name === name);
  const rule = status?.through.find(({ idle, text }) => idle?.remedy && (idle.broken || isOurRule(text)));
  if (rule?.idle?.remedy && !(await generatorAdvice(draft)))
    await draft.write(rule.path, applyEdits(rule.text, [headerEdit(rule.text, rule.idle.remedy)]));
  else await addRules(draft, project, bank, [name], await languageFor(project, bank), true);
  return { title: message('Repair the rules of {0}', status?.agent.title ?? name), ...draft.changes() };
}

/** The instructions as plain text, to paste into any agent. */
export async function customInstructions(project: Project, modes: Modes = {}): Promise<string> {
  const bank = await targetBank(project);
  const draft = new Draft(project.workspace.files);
  await saveModes(draft, modes);
  return instructionsOf(draft, bank, await languageFor(project, bank));
}

export async function planRulesForBank(
  project: Project,
  bank: Bank,
  names: AgentName[],
  language: Language,
): Promise<Changes> {
  const draft = new Draft(project.workspace.files);
  await addRules(draft, project, bank, names, language);
  return draft.changes();
}

/** Brings each block of ours up to date, and adds none. False when there is none. */
export async function refreshRules(draft: Draft, project: Project, bank: Bank): Promise<boolean> {
  const instructions = await instructionsOf(draft, bank, await languageFor(project, bank));
  const paths = await ruleFilesIn(draft, AGENTS);
  const texts = await Promise.all(paths.map((path) => textIn(draft, path)));
  const ours = paths.filter((_path, at) => isOurRule(texts[at] ?? ''));
  for (const path of ours) await putBlock(draft, path, instructions);
  for (const agent of AGENTS.filter((each) => 'headerToSkip' in each))
    if ((await rulesFoundBy(draft, agent)).some((rule) => isInForce(rule) && isOurRule(rule.text)))
      await skipBorrowedRules(draft, agent, AGENTS);
  return ours.length > 0;
}

/** The budget and later runs go by the modes too, so they are kept in the configuration. */
async function saveModes(draft: Draft, { reading, writing }: Modes): Promise<void> {
  const saved = await readConfig(draft);
  if (reading && reading !== (saved.reading ?? 'all')) await saveSetting(draft, ['reading'], reading);
  if (writing && writing !== (saved.writing ?? 'direct')) await saveSetting(draft, ['writing'], writing);
}

async function addRules(
  draft: Draft,
  project: Project,
  bank: Bank,
  names: AgentName[],
  language: Language,
  yields = false,
): Promise<void> {
  const { files, userFiles } = project.workspace;
  const inUse = await agentsInUse(files);
  const isConcerned = (agent: Agent): boolean => names.includes(agent.name) || inUse.includes(agent);
  await planRules(draft, {
    chosen: agentsAmong(AGENTS, names),
    concerned: AGENTS.filter(isConcerned),
    all: AGENTS,
    instructions: await instructionsOf(draft, bank, language),
    folder: bank.dir,
    yields,
    userFiles,
  });
  const pages = [...bank.files.filter(({ core }) => core), ...bank.missing].map(({ path }) => path);
  for (const agent of agentsAmong(AGENTS, names)) {
    const hiding = await hidingAmong(pages, agent, draft, userFiles);
    if (hiding) draft.note(explainHiding(agent, hiding));
  }
}

async function instructionsOf(files: Files, bank: Bank, language: Language): Promise<string> {
  const { replyLanguage = LANGUAGES[language].replyLanguage, ...modes } = await readConfig(files);
  return instructionsFor(await outlineOf(files, bank), modes, replyLanguage);
}

async function outlineOf(files: Files, bank: Bank): Promise<BankOutline> {
  const pages = [...bank.files.filter(({ core }) => core), ...bank.missing]
    .toSorted((a, b) => rankOf(a.role) - rankOf(b.role))
    .map(({ path, role }) => ({ name: relativePath(bank.dir, path), role }));
  const kinds = await Promise.all(JOURNAL_NAMES.map((name) => files.kindOf(joinPath(bank.dir, name))));
  return {
    isIndexed: bank.layout === 'indexed',
    hasStandards: await isInstalled(files, 'standards'),
    dir: bank.dir,
    files: pages,
    journal: JOURNAL_NAMES[kinds.indexOf('file')] ?? JOURNAL_NAMES[0],
  };
}
