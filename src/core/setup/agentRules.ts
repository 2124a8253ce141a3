import type { Agent, AgentName } from '../agents/agent';
import { AGENTS, agentsAmong, agentsInUse, detectAgents } from '../agents/agents';
import { skipBorrowedRules } from '../agents/borrowedRules';
import { cautionsAbout, loadOf } from '../agents/budget/load';
import { generatorAdvice } from '../agents/generators';
import { instructionsFor, type BankOutline, type Modes } from '../agents/instructions';
import { explainHiding, hidingAmong, keepReadable } from '../agents/ignoreFiles';
import { isInForce, rulesFoundBy } from '../agents/loading';
import { ruleFilesIn } from '../agents/ruleFiles';
import { headerEdit } from '../agents/ruleHeader';
import { planRules } from '../agents/rulePlan';
import { isOurRule } from '../agents/ruleRemoval';
import { agentSetups, type AgentSetup } from '../agents/setups';
import { filledFolders, planSkillRemoval, planSkills, putSkills, skillFoldersFor } from '../agents/skills';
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
import { ignore } from '../project/gitignore';
import { Project } from '../project/project';
import { targetBank } from './init/targetBank';
import { dropUnusedIgnore, takeAgentsOut, whatStillLoads } from './leavingAgents';
import { isInstalled } from './packs/inventory';

export interface AgentRulesOptions extends Modes {
  /** The detected agents by default; for removal, all. */
  agents?: AgentName[];
  remove?: boolean;
  /** Also write the skills and the reading subagent. Removal always takes them. */
  skills?: boolean;
  /** The subagent's. */
  model?: string;
  /** Takes out what the other agents have, and without `skills` all skills. */
  only?: boolean;
  /** Agents in use of which the project may show no sign, such as those of the editor. */
  alsoUsed?: AgentName[];
}

/** An agent that stays, and relied on what goes, gets a rule or skills of its own. */
async function planRemoval(project: Project, { agents, alsoUsed }: AgentRulesOptions): Promise<ChangePlan> {
  const title = message('Remove agent rules');
  const draft = new Draft(project.workspace.files);
  if (!agents) {
    await takeAgentsOut(draft, AGENTS, []);
    await dropUnusedIgnore(draft);
    return { title, ...draft.changes() };
  }
  const [bank, leaving] = [await targetBank(project), agentsAmong(AGENTS, agents)];
  const staying = (await agentSetups(draft, bank.dir, alsoUsed)).filter(
    ({ agent, isSetUp, isGuess }) => isSetUp && !isGuess && !leaving.includes(agent),
  );
  await takeAgentsOut(
    draft,
    leaving,
    staying.map(({ agent }) => agent),
  );
  const now = await agentSetups(draft, bank.dir);
  const lacking = (has: (setup: AgentSetup) => boolean): Agent[] =>
    staying
      .filter((setup) => has(setup) && !now.some((later) => later.agent === setup.agent && has(later)))
      .map(({ agent }) => agent);
  const names = lacking(({ rule }) => rule !== undefined).map(({ name }) => name);
  if (names.length > 0)
    await addRules(draft, project, bank, names, await languageFor(project, bank), { leaving });
  for (const folder of await skillFoldersFor(
    draft,
    lacking(({ skills }) => skills.length > 0),
  ))
    await putSkills(draft, folder, bank.dir);
  await dropUnusedIgnore(draft);
  const { changes, notes } = draft.changes();
  return { title, changes, notes: [...(await whatStillLoads(draft, bank.dir, leaving)), ...notes] };
}

export async function planAgentRules(project: Project, options: AgentRulesOptions = {}): Promise<ChangePlan> {
  if (options.remove) return planRemoval(project, options);
  const draft = new Draft(project.workspace.files);
  const bank = await targetBank(project);
  const names = options.agents ?? (await detectAgents(project));
  const chosen = agentsAmong(AGENTS, names);
  const others = options.only
    ? (await agentSetups(draft, bank.dir, options.alsoUsed)).filter(({ agent }) => !chosen.includes(agent))
    : [];
  const leaving = others.filter(({ isSetUp }) => isSetUp).map(({ agent }) => agent);
  await takeAgentsOut(draft, leaving, chosen);
  await saveModes(draft, options);
  await addRules(draft, project, bank, names, await languageFor(project, bank), { leaving });
  if (options.skills && chosen.length > 0) {
    await planSkills(draft, chosen, { folder: bank.dir, model: options.model });
    await ignore(draft, project, HANDOFF_FILE);
  } else if (options.only) {
    await planSkillRemoval(draft, AGENTS);
    // Without skills, the line may be there for a handoff that the user wrote.
    if ((await filledFolders(project.workspace.files, AGENTS)).length > 0) await dropUnusedIgnore(draft);
  }
  await keepReadable(draft, chosen, HANDOFF_FILE);
  // What is known of a bank's rules is kept with the bank, so this takes a copy.
  const load = await loadOf(new Project({ ...project.workspace, files: draft }), { ...bank });
  for (const caution of cautionsAbout(load)) draft.note(caution);
  if (bank.files.length === 0)
    draft.note(message('There is no memory bank in {0} yet. Initialize it next.', bank.dir));
  const unwanted = others.filter(({ isSetUp, isUsed }) => isSetUp || isUsed).map(({ agent }) => agent);
  const { changes, notes } = draft.changes();
  return {
    title: message('Write agent rules'),
    changes,
    notes: [...(await whatStillLoads(draft, bank.dir, unwanted)), ...notes],
  };
}

/** Makes one agent load the bank once: puts its idle rule in force, adds a rule, or takes out our second copy. */
export async function planRepair(project: Project, bank: Bank, name: AgentName): Promise<ChangePlan> {
  const draft = new Draft(project.workspace.files);
  const status = (await agentStatuses(project, bank)).find(({ agent }) => agent.name === name);
  const rule = status?.through.find(({ idle, text }) => idle?.remedy && (idle.broken || isOurRule(text)));
  if (rule?.idle?.remedy && !(await generatorAdvice(draft)))
    await draft.write(rule.path, applyEdits(rule.text, [headerEdit(rule.text, rule.idle.remedy)]));
  else await addRules(draft, project, bank, [name], await languageFor(project, bank), { yields: true });
  return { title: message('Repair the rules of {0}', status?.agent.title ?? name), ...draft.changes() };
}

/** This project's instructions as plain text, to paste into a rule that applies to it alone. */
export async function customInstructions(project: Project, modes: Modes = {}): Promise<string> {
  const bank = await targetBank(project);
  const draft = new Draft(project.workspace.files);
  await saveModes(draft, modes);
  return (await instructionsOf(draft, bank, await languageFor(project, bank))).join('\n');
}

export async function planRulesForBank(
  project: Project,
  bank: Bank,
  names: AgentName[],
  language: Language,
  unwanted: AgentName[] = [],
): Promise<Changes> {
  const draft = new Draft(project.workspace.files);
  await addRules(draft, project, bank, names, language);
  for (const note of await whatStillLoads(draft, bank.dir, agentsAmong(AGENTS, unwanted))) draft.note(note);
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
  { yields = false, leaving = [] }: { yields?: boolean; leaving?: Agent[] } = {},
): Promise<void> {
  const { files, userFiles } = project.workspace;
  const inUse = (await agentsInUse(files)).filter((agent) => !leaving.includes(agent));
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

async function instructionsOf(files: Files, bank: Bank, language: Language): Promise<string[]> {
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
