import { message, UserError } from '../message';
import type { Project } from '../project/project';
import type { Agent, AgentName } from './agent';
import { claude } from './claude';
import { cline } from './cline';
import { codex } from './codex';
import { copilot } from './copilot';
import { cursor } from './cursor';
import { gemini } from './gemini';
import { kilo } from './kilo';
import { opencode } from './opencode';
import { roo } from './roo';
import { windsurf } from './windsurf';

export type { Agent, AgentName } from './agent';

export const AGENTS: Agent[] = [cline, cursor, claude, opencode, copilot, windsurf, roo, kilo, codex, gemini];

/** The agents that have left traces in the project, or Cline when none has. */
export async function detectAgents(project: Project): Promise<AgentName[]> {
  const detected: AgentName[] = [];
  for (const { name, signs } of AGENTS) {
    const kinds = await Promise.all(signs.map((path) => project.workspace.files.kindOf(path)));
    if (kinds.some(Boolean)) detected.push(name);
  }
  return detected.length > 0 ? detected : [cline.name];
}

/** Reads a list such as `cline,cursor`. */
export function agentsNamed(list: string): AgentName[] {
  return list.split(',').map((given) => {
    const agent = AGENTS.find(({ name }) => name === given.trim().toLowerCase());
    if (agent) return agent.name;
    throw new UserError(
      message(
        'There are no rules for an agent named "{0}". Choose from {1}; for another agent, "mb rules --print" gives the text.',
        given.trim(),
        AGENTS.map(({ name }) => name).join(', '),
      ),
    );
  });
}
