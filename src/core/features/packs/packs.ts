import type { Agent } from '../../agents/agent';
import type { Setup } from '../../changes/parts';
import { message, UserError, type Message } from '../../message';
import type { Files } from '../../ports';

export type PackName = 'hooks' | 'mcp';

export interface PackOptions {
  /** The MCP server offers no tool that writes. */
  readOnly?: boolean;
}

/** An opt-in set of files and settings. It only describes them; adding and removing is the same for all packs. */
export interface Pack {
  name: PackName;
  summary: Message;
  /** Undefined for an agent that it cannot serve. */
  setupFor(agent: Agent, files: Files, options: PackOptions): Promise<Setup> | undefined;
}

export const PACKS: Pack[] = [
  {
    name: 'hooks',
    summary: message(
      'Puts the bank in front of the agent, checks its edits to it, and reminds it once to record its work',
    ),
    setupFor: (agent, files) => agent.hooks?.(files),
  },
  {
    name: 'mcp',
    summary: message('Gives the agent tools to read, search, check and add to the bank'),
    setupFor: (agent, files, { readOnly }) => agent.mcp?.(readOnly ? ['mcp', '--read-only'] : ['mcp'], files),
  },
];

export function packNamed(given: string): Pack {
  const pack = PACKS.find(({ name }) => name === given.toLowerCase());
  if (pack) return pack;
  throw new UserError(
    message(
      'There is no pack named "{0}". Choose from {1}.',
      given,
      PACKS.map(({ name }) => name).join(', '),
    ),
  );
}
