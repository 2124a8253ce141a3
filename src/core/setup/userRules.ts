import type { Agent, AgentName, UserFolders } from '../agents/agent';
import { AGENTS, agentsAmong, agentsForUser } from '../agents/agents';
import { globalInstructions, modesIn, projectFolderIn, type Modes } from '../agents/instructions';
import { ruleFilesIn } from '../agents/ruleFiles';
import { planRules } from '../agents/rulePlan';
import { isOurRule, planRuleRemoval } from '../agents/ruleRemoval';
import { planSkillRemoval, planSkills } from '../agents/skills';
import { agentStatuses } from '../agents/status';
import { findBanks } from '../bank/discovery';
import { message, UserError } from '../base/message';
import type { Files } from '../base/ports';
import { textIn } from '../base/textIn';
import { putBlock } from '../changes/blockInFile';
import { Draft } from '../changes/draft';
import { findBlock } from '../changes/managedBlock';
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

interface UserPlace {
  files: Files;
  user: UserFolders;
}

async function rulesOf(files: Files, agents: Agent[]): Promise<{ path: string; text: string }[]> {
  const paths = await ruleFilesIn(files, agents);
  return Promise.all(paths.map(async (path) => ({ path, text: (await textIn(files, path)) ?? '' })));
}

/** Nothing but its own words records a global rule's modes. Those of a block copied from a project are that project's. */
function modesOfRule(text: string): Modes {
  const block = findBlock(text);
  const ours = 'range' in block ? text.slice(block.range.start, block.range.end) : '';
  return projectFolderIn(ours) === undefined ? modesIn(ours) : {};
}

/** Text that was pasted or edited is the user's, so it is named and not changed. */
async function noteProjectText(draft: Draft, agents: Agent[]): Promise<void> {
  for (const { path, text } of await rulesOf(draft, agents)) {
    const folder = projectFolderIn(text);
    if (folder)
      draft.note(
        message(
          '{0} applies to all your projects, but holds the instructions of one, whose bank is in {1}. Replace them with those for all projects.',
          path,
          folder,
        ),
      );
  }
}

/** Brings each global block of ours up to date, and adds none. */
export async function refreshUserRules(draft: Draft, user: UserFolders): Promise<void> {
  const agents = agentsForUser(user);
  for (const { path, text } of await rulesOf(draft, agents))
    if (isOurRule(text)) await putBlock(draft, path, globalInstructions(modesOfRule(text)));
  await noteProjectText(draft, agents);
}

/** The agents that have a global rule of ours among `files`. */
export async function agentsWithUserRule({ files, user }: UserPlace): Promise<AgentName[]> {
  const agents = agentsForUser(user);
  const rules = await Promise.all(agents.map((agent) => rulesOf(files, [agent])));
  return agents
    .filter((_agent, at) => rules[at]?.some(({ text }) => isOurRule(text)))
    .map(({ name }) => name);
}

/** Rules for all of a user's projects, for the agents whose folders are among `files`. `project` is the one at hand. */
export async function planUserRules(
  { files, user }: UserPlace,
  project: Project | undefined,
  options: AgentRulesOptions,
): Promise<ChangePlan> {
  const all = agentsForUser(user).filter(({ places }) => places.length > 0);
  const chosen = agentsAmong(all, namesOf(options));
  const draft = new Draft(files);
  if (options.remove) {
    await planRuleRemoval(draft, chosen, [], all);
    await planSkillRemoval(draft, chosen);
    return { title: message('Remove the global rules'), ...draft.changes() };
  }
  const engines = chosen.flatMap(
    (agent) => agent.engines?.map((engine) => ({ ...agent, ...engine })) ?? agent,
  );
  const present = modesOfRule((await rulesOf(files, chosen)).find(({ text }) => isOurRule(text))?.text ?? '');
  const { reading = present.reading, writing = present.writing } = options;
  await planRules(draft, {
    chosen: engines,
    concerned: engines,
    all,
    instructions: globalInstructions({ reading, writing }),
  });
  await noteProjectText(draft, chosen);
  if (options.skills && chosen.length > 0) await planSkills(draft, chosen, { model: options.model });

  const [bank] = project && draft.changes().changes.length > 0 ? await findBanks(project) : [];
  for (const { agent, state, through } of project && bank ? await agentStatuses(project, bank) : []) {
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
