import { message, UserError } from '../base/message';
import type { Files } from '../base/ports';
import type { Project } from '../project/project';
import type { Agent, AgentName, UserFolders } from './agent';
import { claude } from './models/claude';
import { cline } from './models/cline';
import { codex } from './models/codex';
import { copilot } from './models/copilot';
import { cursor } from './models/cursor';
import { gemini } from './models/gemini';
import { kilo } from './models/kilo';
import { opencode } from './models/opencode';
import { roo } from './models/roo';
import { windsurf } from './models/windsurf';

export type { Agent, AgentName } from './agent';

export const AGENTS: Agent[] = [cline, cursor, claude, opencode, copilot, windsurf, roo, kilo, codex, gemini];

/** A request concerns no agent whose settings are in these files. Another of the user's folders may still serve it. */
export class NoAgentHere extends UserError {}

/** The agents that have left traces in the project. */
export async function agentsInUse(files: Files): Promise<Agent[]> {
  const kinds = await Promise.all(
    AGENTS.map(({ signs }) => Promise.all(signs.map((path) => files.kindOf(path)))),
  );
  return AGENTS.filter((_agent, at) => kinds[at]?.some(Boolean));
}

/** The agents in use, or Cline when there is no trace of any. */
export async function detectAgents(project: Project): Promise<AgentName[]> {
  const inUse = await agentsInUse(project.workspace.files);
  return (inUse.length > 0 ? inUse : [cline]).map(({ name }) => name);
}

/** The agents that can be set up for all of a user's projects, described for that. */
export function agentsForUser(folders: UserFolders): Agent[] {
  return AGENTS.flatMap((agent) => {
    const { name, title } = agent;
    return agent.forUser ? [{ name, title, signs: [], skillFolders: [], ...agent.forUser(folders) }] : [];
  });
}

export function agentsAmong(agents: Agent[], names: AgentName[]): Agent[] {
  return agents.filter(({ name }) => names.includes(name));
}

/** Reads a list such as `cline,cursor`. */
export function agentsNamed(list?: string): AgentName[] | undefined {
  return list?.split(',').map((given) => {
    const agent = AGENTS.find(({ name }) => name === given.trim().toLowerCase());
    if (agent) return agent.name;
    throw new UserError(
      message(
        'There is no agent named "{0}". Choose from {1}; for another agent, "mb rules --print" gives the text.',
        given.trim(),
        AGENTS.map(({ name }) => name).join(', '),
      ),
    );
  });
}
