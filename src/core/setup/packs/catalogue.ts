import type { Agent, UserFolders } from '../../agents/agent';
import { message, UserError, type Message } from '../../base/message';
import type { Files } from '../../base/ports';
import type { Setup } from '../../changes/parts';
import type { Project } from '../../project/project';
import { ciSetup } from './ci';
import { commandsFor } from './commands';
import { gitHooksSetup } from './gitHooks';
import { MERGE_PACK, mergeSetup } from './merge';
import { STANDARDS } from './standards';

export interface PackTarget {
  /** The project's files, or with `user` the home folder's. */
  files: Files;
  project?: Project;
  /** Set for an install for all of a user's projects. */
  user?: UserFolders;
  /** The source of the standalone checker, where this installation has it. */
  checker?(): string | undefined;
}

export interface PackOptions {
  /** The MCP server offers no tool that writes. */
  readOnly?: boolean;
}

/** An opt-in set of files and settings. It only describes them; adding and removing is the same for all packs. */
export interface Pack {
  name: string;
  /** What it does for the user, in a few words. */
  title: Message;
  summary: Message;
  /** Undefined for an agent that it cannot serve. */
  setupFor?(agent: Agent, files: Files, options: PackOptions): Promise<Setup> | undefined;
  /** Instead, for a pack that is the same whatever the agent. */
  setupOf?(project: Project, target: PackTarget): Promise<Setup> | Setup;
  /** It has to find this tool when it runs. */
  callsTool?: boolean;
}

export const PACKS: Pack[] = [
  {
    name: 'hooks',
    title: message('Give the agent the notes automatically'),
    callsTool: true,
    summary: message('Hooks that also check its edits, and remind it to record its work'),
    setupFor: (agent, files) => agent.hooks?.(files),
  },
  {
    name: 'mcp',
    title: message('Let the agent search and add to the notes'),
    callsTool: true,
    summary: message('An MCP server, with tools that also read and check them'),
    setupFor: (agent, files, { readOnly }) => agent.mcp?.(readOnly ? ['mcp', '--read-only'] : ['mcp'], files),
  },
  {
    name: 'guard',
    title: message('Stop dangerous commands'),
    callsTool: true,
    summary: message("Refuses an agent's forced push, or its deleting of the notes"),
    setupFor: (agent, files) => agent.guard?.(files),
  },
  {
    name: 'commands',
    title: message('Add review and audit commands'),
    summary: message('Skills for code and security reviews, tests, features and health'),
    setupFor: (agent, files) => (agent.skillFolders.length > 0 ? commandsFor(agent, files) : undefined),
  },
  {
    name: 'standards',
    title: message('Add working standards'),
    summary: message('Twelve short pages of working standards, which the commands cite'),
    setupOf: () => STANDARDS,
  },
  {
    name: 'git-hooks',
    title: message('Keep secrets out of commits'),
    callsTool: true,
    summary: message('Git hooks that also stop conflict markers and handoff.md'),
    setupOf: gitHooksSetup,
  },
  {
    name: MERGE_PACK,
    title: message('Merge the notes with fewer conflicts'),
    callsTool: true,
    summary: message('Git merges them by section and entry, instead of by line'),
    setupOf: mergeSetup,
  },
  {
    name: 'ci',
    title: message('Check the notes in CI'),
    summary: message('A GitHub workflow that checks the bank and scans the project'),
    setupOf(_project, target) {
      const checker = target.checker?.();
      if (checker === undefined)
        throw new UserError(message('This copy of the tool cannot write the ci add-on.'));
      return ciSetup(checker);
    },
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
