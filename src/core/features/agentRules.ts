import type { AgentName } from '../agents/agent';
import { AGENTS, detectAgents } from '../agents/agents';
import { instructionsFor, JOURNAL_NAMES, type BankOutline } from '../agents/instructions';
import { withoutAliases } from '../agents/ruleFiles';
import { planRule, planRuleRemoval, type RuleChanges } from '../agents/rulePlan';
import type { Bank, Role } from '../bank/bank';
import { CORE_ROLES } from '../bank/layouts';
import type { ChangePlan } from '../changes/plan';
import { message } from '../message';
import type { Project } from '../project/project';
import { joinPath, relativePath } from '../text/paths';
import { languageFor, LANGUAGES, type Language } from './init/languages/languages';
import { targetBank } from './init/targetBank';

export interface AgentRulesOptions {
  /** The detected agents by default; for removal, all. */
  agents?: AgentName[];
  remove?: boolean;
}

export async function planAgentRules(project: Project, options: AgentRulesOptions = {}): Promise<ChangePlan> {
  const names =
    options.agents ?? (options.remove ? AGENTS.map(({ name }) => name) : await detectAgents(project));
  if (options.remove) {
    const agents = AGENTS.filter(({ name }) => names.includes(name));
    const plans = await Promise.all(agents.map((agent) => planRuleRemoval(project.workspace.files, agent)));
    return { title: message('Remove agent rules'), ...(await combined(project, plans)) };
  }
  const bank = await targetBank(project);
  const { changes, notes } = await planRulesForBank(project, bank, names, await languageFor(project, bank));
  if (bank.files.length === 0) {
    notes.push(message('There is no memory bank in {0} yet. Initialize it next.', bank.dir));
  }
  return { title: message('Write agent rules'), changes, notes };
}

/** The instructions as plain text, to paste into any agent. */
export async function customInstructions(project: Project): Promise<string> {
  const bank = await targetBank(project);
  return instructionsOf(project, bank, await languageFor(project, bank));
}

export async function planRulesForBank(
  project: Project,
  bank: Bank,
  names: AgentName[],
  language: Language,
): Promise<RuleChanges> {
  const instructions = await instructionsOf(project, bank, language);
  const agents = AGENTS.filter(({ name }) => names.includes(name));
  return combined(
    project,
    await Promise.all(
      agents.map((agent) => planRule(project.workspace.files, agent, instructions, bank.dir)),
    ),
  );
}

/** Two agents may load the same file, perhaps through a link, and then want the same change to it. */
async function combined(project: Project, plans: RuleChanges[]): Promise<RuleChanges> {
  const changes = new Map(plans.flatMap((plan) => plan.changes).map((change) => [change.path, change]));
  const notes = new Map(plans.flatMap((plan) => plan.notes).map((note) => [JSON.stringify(note), note]));
  const paths = await withoutAliases(project.workspace.files, [...changes.keys()]);
  return { changes: paths.flatMap((path) => changes.get(path) ?? []), notes: [...notes.values()] };
}

async function instructionsOf(project: Project, bank: Bank, language: Language): Promise<string> {
  const { replyLanguage = LANGUAGES[language].replyLanguage } = await project.config();
  return instructionsFor(await outlineOf(project, bank), replyLanguage);
}

async function outlineOf(project: Project, bank: Bank): Promise<BankOutline> {
  const rank = (role: Role): number =>
    CORE_ROLES.findIndex((core) => core === role) + 1 || CORE_ROLES.length + 1;
  const files = [...bank.files.filter(({ core }) => core), ...bank.missing]
    .toSorted((a, b) => rank(a.role) - rank(b.role))
    .map(({ path, role }) => ({ name: relativePath(bank.dir, path), role }));
  const kinds = await Promise.all(
    JOURNAL_NAMES.map((name) => project.workspace.files.kindOf(joinPath(bank.dir, name))),
  );
  return { dir: bank.dir, files, journal: JOURNAL_NAMES[kinds.indexOf('file')] ?? JOURNAL_NAMES[0] };
}
