import { AGENTS, agentsAmong, type AgentName } from '../core/agents/agents';
import { message } from '../core/base/message';
import type { ChangePlan } from '../core/changes/plan';
import type { Project } from '../core/project/project';
import { planAgentRules, type AgentRulesOptions } from '../core/setup/agentRules';
import { planUserRulesUpgrade } from '../core/setup/upgrade';
import { agentsWithUserRule, planUserRules } from '../core/setup/userRules';
import { userSites } from '../node/install/userFolders';
import { undoLast } from '../node/writing/undo';
import { carryOut, carryOutForUser, type Result } from './carryOut';
import { projectOf, type FrontEnd, type Question } from './frontEnd';

const removing = ({ title, notes }: ChangePlan): Question => ({
  text: message('Remove as shown in the preview?'),
  yes: title,
  no: message('Keep them'),
  detail: notes[0],
});

const writing = ({ title, notes }: ChangePlan): Question => ({
  text: message('Change the rules as shown in the preview?'),
  yes: title,
  detail: notes[0],
});

export async function agentsWithGlobalRule(): Promise<AgentName[]> {
  return [...new Set((await Promise.all((await userSites()).map(agentsWithUserRule))).flat())];
}

/** Writes them, or with `remove` takes them back. */
export async function changeRules(front: FrontEnd, options: AgentRulesOptions): Promise<Result> {
  const plan = await planAgentRules(projectOf(front), options);
  const { remove, only, agents } = options;
  const isUnwanted = (name: AgentName): boolean =>
    remove ? (agents?.includes(name) ?? true) : agents?.includes(name) === false;
  const global = remove || only ? (await agentsWithGlobalRule()).filter(isUnwanted) : [];
  for (const { title } of agentsAmong(AGENTS, global))
    plan.notes.push(message('{0} still loads the memory bank through your global rule.', title));
  return carryOut(front, plan, (remove ? removing : writing)(plan));
}

/** Takes back one change, and refuses once another has followed it. */
export type Undo = () => Promise<void>;

/** `project` is the one at hand, if any. Returns the way back where something was written. */
export async function changeUserRules(
  front: FrontEnd,
  options: AgentRulesOptions,
  project?: Project,
): Promise<Undo | undefined> {
  const roots = await carryOutForUser(front, (site) => planUserRules(site, project, options), {
    question: options.remove ? removing : undefined,
  });
  const how = { buffers: front.buffers, git: false };
  const undoings = await Promise.all(roots.map((root) => undoLast(root, { ...how, dryRun: true })));
  if (roots.length === 0) return undefined;
  return async () => {
    for (const [at, root] of roots.entries()) {
      const undone = await undoLast(root, { ...how, expected: undoings[at]?.entry ?? '' });
      if (undone) front.show(undone, true);
    }
  };
}

export async function upgradeUserRules(front: FrontEnd): Promise<void> {
  await carryOutForUser(front, async ({ files, user }) => (await planUserRulesUpgrade(files, user)).plan, {
    question: (plan) => ({
      text: message('Your rules for all projects are out of date. Renew them?'),
      yes: plan.title,
    }),
  });
}
