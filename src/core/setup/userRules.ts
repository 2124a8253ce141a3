import type { AgentName, UserFolders } from '../agents/agent';
import { AGENTS, agentsAmong, agentsForUser } from '../agents/agents';
import { globalInstructions } from '../agents/instructions';
import { planRules } from '../agents/rulePlan';
import { planRuleRemoval } from '../agents/ruleRemoval';
import { planSkillRemoval, planSkills } from '../agents/skills';
import { agentStatuses } from '../agents/status';
import { findBanks } from '../bank/discovery';
import { message, UserError } from '../base/message';
import type { Files } from '../base/ports';
import { Draft } from '../changes/draft';
import type { ChangePlan } from '../changes/plan';
import type { Project } from '../project/project';
import type { AgentRulesOptions } from './agentRules';

/** Cline by default; for removal, every agent that can have a global rule. */
function namesOf({ agents, remove }: AgentRulesOptions): AgentName[] {
  const able = AGENTS.filter((agent) => 'forUser' in agent).map(({ name }) => name);
  if (agents?.every((name) => able.includes(name)) === false)
    throw new UserError(
      message(
        '--global is for Cline and OpenCode. For another agent, "mb rules --global --print" gives the text.',
      ),
    );
  return agents ?? (remove ? able : ['cline']);
}

/** Rules for all of a user's projects, for the agents whose folders are among `files`. `project` is the one at hand. */
export async function planUserRules(
  { files, user }: { files: Files; user: UserFolders },
  project: Project,
  options: AgentRulesOptions,
): Promise<ChangePlan> {
  const all = agentsForUser(user).filter(({ places }) => places.length > 0);
  const chosen = agentsAmong(all, namesOf(options));
  const draft = new Draft(files);
  if (options.remove) {
    await planRuleRemoval(draft, chosen, all, []);
    await planSkillRemoval(draft, chosen, [], all);
    return { title: message('Remove the global rules'), ...draft.changes() };
  }
  const engines = chosen.flatMap(
    (agent) => agent.engines?.map((engine) => ({ ...agent, ...engine })) ?? agent,
  );
  await planRules(draft, {
    chosen: engines,
    concerned: engines,
    all,
    instructions: globalInstructions(options),
  });
  if (options.skills && chosen.length > 0) await planSkills(draft, chosen, { model: options.model });

  const [bank] = draft.changes().changes.length > 0 ? await findBanks(project) : [];
  for (const { agent, state, through } of bank ? await agentStatuses(project, bank) : []) {
    if (through[0] && ['loaded', 'twice'].includes(state) && chosen.some(({ name }) => name === agent.name))
      draft.note(
        message(
          'In this project {0} loads {1} as well, which costs tokens twice.',
          agent.title,
          through[0].path,
        ),
      );
  }
  return { title: message('Install the global rules'), ...draft.changes() };
}
