// A section that moves to `topics/` saves tokens only while agents open that folder on demand.
import type { Bank } from '../../bank/bank';
import { topicsFolderOf } from '../../bank/topics';
import { isInside } from '../../base/paths';
import { message, type Message } from '../../base/message';
import type { Project } from '../../project/project';
import type { Agent } from '../agent';
import { AGENTS } from '../agents';
import { leadsToBankIn } from '../existingInstructions';
import { foundRulesOf } from '../foundRules';
import { isInForce, type FoundRule } from '../loading';
import { importsTopics, ordersTopics } from '../topicOrders';

export interface TopicCause {
  kind: 'order' | 'import' | 'folder';
  /** The rule, or the folder that is loaded whole. */
  path: string;
  message: Message;
}

/** An agent loads each plain page below these folders. */
const RULE_FOLDERS = AGENTS.flatMap((agent) =>
  agent.sources
    .filter(({ subfolders, extensions, ignored }) => subfolders && extensions?.includes('md') && !ignored)
    .flatMap(({ path }) => (agent.idleBecause?.(`${path}/page.md`, '') ? [] : [path])),
);

/** The folder of rules that holds the bank, if one does. */
export const ruleFolderOf = (bank: Bank): string | undefined =>
  RULE_FOLDERS.find((folder) => isInside(folder, bank.dir));

async function causeIn(project: Project, bank: Bank, rule: FoundRule): Promise<TopicCause[]> {
  const { path, text } = rule;
  if (importsTopics(rule, bank)) {
    const why = message('{0} imports a whole folder of the bank, so topics save nothing.', path);
    return [{ kind: 'import', path, message: why }];
  }
  if (!ordersTopics(rule, bank) || !(await leadsToBankIn(project.listedFiles(), text, bank.dir))) return [];
  const why = message('{0} tells the agent to read every file of the bank, so topics save nothing.', path);
  return [{ kind: 'order', path, message: why }];
}

export async function whyAgentLoadsTopics(project: Project, bank: Bank, agent: Agent): Promise<TopicCause[]> {
  const [found, topics] = [foundRulesOf(project, bank), topicsFolderOf(bank)];
  const configured = ((await agent.configuredSources?.(found.files)) ?? []).filter(
    ({ path, subfolders, extensions, unsure }) =>
      !unsure && extensions?.includes('md') && (subfolders ? isInside(path, topics) : path === topics),
  );
  const folders = [ruleFolderOf(bank) ?? [], configured.map(({ path }) => path)]
    .flat()
    .map((path): TopicCause => ({
      kind: 'folder',
      path,
      message: message('An agent loads every page in {0}, so topics save nothing.', path),
    }));
  // Core pages and topics are notes, even where a rule imports them.
  const rules = (await found.by(agent)).filter(
    (rule) =>
      isInForce(rule) &&
      !isInside(topics, rule.path) &&
      !bank.files.some(({ path, core }) => core && path === rule.path),
  );
  return [...folders, ...(await Promise.all(rules.map((rule) => causeIn(project, bank, rule)))).flat()];
}

/** Empty when every agent would open topics on demand. No topic need exist yet. */
export async function whyTopicsAreLoaded(project: Project, bank: Bank): Promise<TopicCause[]> {
  const causes = await Promise.all(AGENTS.map((agent) => whyAgentLoadsTopics(project, bank, agent)));
  return [...new Map(causes.flat().map((cause) => [cause.path, cause])).values()];
}
