// Taking some agents' rules and skills out, while the others keep theirs.
import type { Agent } from '../agents/agent';
import { AGENTS } from '../agents/agents';
import { dropExceptions } from '../agents/ignoreFiles';
import { planRuleRemoval } from '../agents/ruleRemoval';
import { agentSetups } from '../agents/setups';
import { filledFolders, planSkillRemoval } from '../agents/skills';
import { HANDOFF_FILE } from '../bank/layouts';
import { message, type Message } from '../base/message';
import type { Files } from '../base/ports';
import type { Draft } from '../changes/draft';
import { unignore } from '../project/gitignore';
import { readInventory } from './packs/inventory';

export async function takeAgentsOut(draft: Draft, leaving: Agent[], staying: Agent[]): Promise<void> {
  await planRuleRemoval(draft, leaving, staying, AGENTS);
  await planSkillRemoval(draft, leaving, staying);
  await dropExceptions(draft, leaving, HANDOFF_FILE);
}

/** The handoff is git-ignored for as long as there is a skill that writes it. */
export async function dropUnusedIgnore(draft: Draft): Promise<void> {
  if ((await filledFolders(draft, AGENTS)).length === 0) await unignore(draft);
}

/** How agents that the user does not want still get to the bank in `folder`. */
export async function whatStillLoads(files: Files, folder: string, unwanted: Agent[]): Promise<Message[]> {
  const { installed } = await readInventory(files).catch(() => ({ installed: [] }));
  const setups = (await agentSetups(files, folder)).filter(({ agent }) => unwanted.includes(agent));
  const byRules = setups.flatMap(({ agent, rule }) => {
    if (!rule) return [];
    return rule.isOurs
      ? message('{0} still loads the memory bank through {1}, which stays.', agent.title, rule.path)
      : message('{0} still loads the memory bank through your own text in {1}.', agent.title, rule.path);
  });
  const byPacks = setups.flatMap(({ agent }) => {
    const packs = installed.filter((each) => each.agent === agent.name).map(({ pack }) => pack);
    return packs.length > 0 ? message('{0} keeps its add-ons: {1}.', agent.title, packs.join(', ')) : [];
  });
  return [...byRules, ...byPacks];
}
