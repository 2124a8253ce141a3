import { archiveFolderOf, isBank, type Bank, type BankFile, type PageSet } from '../../bank/bank';
import { configOf, type Config } from '../../bank/config';
import { ESSENTIAL_ROLES, JOURNAL_NAMES } from '../../bank/layouts';
import { topicsFolderOf } from '../../bank/topics';
import { compareText } from '../../base/grouping';
import { message, type Message } from '../../base/message';
import { baseName, isInside, joinPath } from '../../base/paths';
import type { Project } from '../../project/project';
import type { Agent } from '../agent';
import { AGENTS } from '../agents';
import { leadsToBankIn } from '../existingInstructions';
import { readRule, type FoundRule } from '../loading';
import { pagesOrderedBy } from '../orderedPages';
import { loadedPage, loadedRule, loadedRulesOf, sumOf, type LoadedFile } from './loadedRules';
import { ruleFolderOf, whyAgentLoadsTopics } from './loadedTopics';

/** docs/budget.md says how it was chosen. */
export const DEFAULT_BUDGET = 25_000;

export interface LoadPart extends LoadedFile {
  kind: 'bank' | 'rules';
}

export interface Load {
  limit: number;
  total: number;
  /** What each task loads, largest first. */
  parts: LoadPart[];
  /** The rules that ask for pages which the bank's mode or layout leaves until they are needed. */
  demandingRules: string[];
}

async function journalOf(project: Project, bank: Bank): Promise<LoadedFile[]> {
  for (const name of JOURNAL_NAMES) {
    const journal = await readRule(project.workspace.files, joinPath(bank.dir, name));
    if (journal) return [loadedRule(project, journal)];
  }
  return [];
}

/** What a task loads of the bank if the agent's rules agree with its layout and mode. */
function intendedPagesOf(bank: Bank, { reading }: Config): BankFile[] {
  if (ruleFolderOf(bank) !== undefined) return bank.files;
  if (bank.layout === 'indexed') return bank.files.filter(({ core, role }) => core && role === 'active');
  const isDecisionLog = (path: string): boolean =>
    bank.layout === 'roo' &&
    /^decision[-_ ]?log\.md$/i.test(baseName(path)) &&
    ![archiveFolderOf(bank), topicsFolderOf(bank)].some((folder) => isInside(folder, path));
  return bank.files.filter(({ path, core, role }) =>
    reading === 'essentials' ? core && ESSENTIAL_ROLES.includes(role) : core || isDecisionLog(path),
  );
}

/** The pages beyond the intended ones that a rule has the agent read, or that it is. */
async function pagesAddedBy(
  project: Project,
  bank: Bank,
  rule: FoundRule,
  intended: BankFile[],
): Promise<BankFile[]> {
  const spared = bank.files.filter((file) => !intended.includes(file));
  if (bank.files.some(({ path }) => path === rule.path))
    return spared.filter(({ path }) => path === rule.path);
  if (!spared.some(({ core }) => core) || !(await leadsToBankIn(project.listedFiles(), rule.text, bank.dir)))
    return [];
  return pagesOrderedBy(rule.text, bank).filter((file) => spared.includes(file));
}

const rulePart = (project: Project, rule: FoundRule): LoadPart => ({
  ...loadedRule(project, rule),
  kind: 'rules',
});

function loadFrom(all: LoadPart[], { budget = DEFAULT_BUDGET }: Config, demandingRules: string[] = []): Load {
  const parts = [...new Map(all.map((part) => [part.path, part])).values()].sort(
    (a, b) => b.tokens - a.tokens || compareText(a.path, b.path),
  );
  return { limit: budget, total: sumOf(parts), parts, demandingRules };
}

async function bankLoadFor(project: Project, bank: Bank, agent: Agent): Promise<Load> {
  const [config, journal, found] = await Promise.all([
    configOf(project),
    journalOf(project, bank),
    loadedRulesOf(project, bank, agent),
  ]);
  const intended = intendedPagesOf(bank, config);
  const added = await Promise.all(found.map((rule) => pagesAddedBy(project, bank, rule, intended)));
  const isRule = ({ path }: FoundRule): boolean => !bank.files.some((file) => file.path === path);
  const topics = bank.files.filter(
    (file) => isInside(topicsFolderOf(bank), file.path) && !intended.includes(file),
  );
  const causes = topics.length > 0 ? await whyAgentLoadsTopics(project, bank, agent) : [];
  const pages = [
    ...[...intended, ...added.flat(), ...(causes.length > 0 ? topics : [])].map(loadedPage),
    ...journal,
  ];
  const all = [
    ...found.filter(isRule).map((rule) => rulePart(project, rule)),
    ...pages.map((page): LoadPart => ({ ...page, kind: 'bank' })),
  ];
  const demandingRules = [
    ...found.filter((rule, at) => isRule(rule) && added[at]?.length),
    ...causes.filter(({ kind }) => kind !== 'folder'),
  ].map(({ path }) => path);
  return loadFrom(all, config, demandingRules);
}

/** Without a bank, a task loads the agent's rules alone. */
async function rulesLoadFor(project: Project, pageSet: PageSet, agent: Agent): Promise<Load> {
  const rules = await loadedRulesOf(project, pageSet, agent);
  return loadFrom(
    rules.map((rule) => rulePart(project, rule)),
    await configOf(project),
  );
}

/** One agent runs a task, so this is for the one that loads most. It starts no process. */
export async function loadOf(project: Project, pageSet: PageSet, agents = AGENTS): Promise<Load> {
  const loads = await Promise.all(
    agents.map((agent) =>
      isBank(pageSet) ? bankLoadFor(project, pageSet, agent) : rulesLoadFor(project, pageSet, agent),
    ),
  );
  const heaviest = loads.reduce((most, load) => (load.total > most.total ? load : most));
  return { ...heaviest, demandingRules: [...new Set(loads.flatMap(({ demandingRules }) => demandingRules))] };
}

/** What the figure alone does not tell. */
export function cautionsAbout({ parts, demandingRules }: Load): Message[] {
  return [
    ...parts
      .filter(({ isUnread }) => isUnread)
      .map(({ path }) =>
        message(
          '{0} cannot be read, so its tokens are only guessed, and nothing in it can be archived.',
          path,
        ),
      ),
    ...demandingRules.map((path) =>
      message(
        '{0} still tells the agent to read more of the bank for every task, so those pages save nothing. Change that rule.',
        path,
      ),
    ),
  ];
}
