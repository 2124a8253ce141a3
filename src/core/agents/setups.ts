// What each agent has in a project now: what the ticks of a picker show, and what a removal must leave working.
import type { Files } from '../base/ports';
import type { Agent, AgentName } from './agent';
import { AGENTS, agentsInUse } from './agents';
import { leadsToBankIn } from './existingInstructions';
import { isInForce, rulesFoundBy } from './loading';
import { isOurRule, ownRulesOf } from './ruleRemoval';
import { filledFolders, hasReader } from './skills';

export interface AgentSetup {
  agent: Agent;
  isUsed: boolean;
  /** It has a rule, skills or a subagent of ours, or is in use and a rule leads it to the bank. */
  isSetUp: boolean;
  /** It counts as set up only since nothing tells which of several agents a shared file was written for. */
  isGuess: boolean;
  /** The rule in force that leads it to the bank, ours before the user's. */
  rule?: { path: string; isOurs: boolean };
  /** Where it finds our skills. */
  skills: string[];
}

async function ruleFor(files: Files, agent: Agent, folder: string): Promise<AgentSetup['rule']> {
  const inForce = (await rulesFoundBy(files, agent)).filter(isInForce);
  const ours = inForce.find(({ text }) => isOurRule(text));
  if (ours) return { path: ours.path, isOurs: true };
  for (const { path, text } of inForce)
    if (await leadsToBankIn(files, text, folder)) return { path, isOurs: false };
  return undefined;
}

const isOnlyFirstChoiceOf = (agent: Agent, folder: string): boolean =>
  AGENTS.every((other) => (other.skillFolders[0] === folder) === (other === agent));

/** One for each agent. `folder` is the bank's, and `alsoUsed` are in use though the project shows no sign of them. */
export async function agentSetups(
  files: Files,
  folder: string,
  alsoUsed: AgentName[] = [],
): Promise<AgentSetup[]> {
  const inUse = await agentsInUse(files);
  const found = await Promise.all(
    AGENTS.map(async (agent) => ({
      agent,
      isUsed: inUse.includes(agent) || alsoUsed.includes(agent.name),
      own: (await ownRulesOf(files, agent, AGENTS)).map(({ path }) => path),
      rule: await ruleFor(files, agent, folder),
      skills: await filledFolders(files, [agent]),
      hasSubagent: await hasReader(files, agent),
    })),
  );
  return found.map(({ agent, isUsed, own, rule, skills, hasSubagent }) => {
    const sharers = own.map((path) =>
      found.filter((other) => other.agent !== agent && other.own.includes(path)),
    );
    const isSure =
      hasSubagent ||
      skills.some((each) => isOnlyFirstChoiceOf(agent, each)) ||
      (isUsed && (rule !== undefined || own.length > 0)) ||
      sharers.some(({ length }) => length === 0);
    const isGuess = !isSure && sharers.some((others) => !others.some((other) => other.isUsed));
    return { agent, isUsed, isSetUp: isSure || isGuess, isGuess, rule, skills };
  });
}

/** Whether any rule or skill of ours is there. Until then a picker suggests what to add. */
export const hasAnyOfOurs = (setups: AgentSetup[]): boolean =>
  setups.some(({ rule, skills, isSetUp }) => rule?.isOurs || skills.length > 0 || (isSetUp && !rule));
