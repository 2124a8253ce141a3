import type { AgentName } from '../../agents/agent';
import type { GeneratedFile } from '../../changes/generatedFile';
import type { Message } from '../../message';
import type { Files } from '../../ports';

export type PackName = 'hooks' | 'mcp';

export type Json = null | boolean | number | string | Json[] | { [key: string]: Json };

/** Something that a pack puts into a file. */
export type Part =
  | ({ kind: 'file' } & GeneratedFile)
  /** The member of a JSON object that the keys in `at` lead to. */
  | { kind: 'member'; path: string; at: string[]; value: Json }
  /** One more item of the JSON list that the keys in `at` lead to. */
  | { kind: 'item'; path: string; at: string[]; value: Json }
  /** Lines at the end of a file whose comments start with `#`, such as TOML. */
  | { kind: 'lines'; path: string; text: string };

export interface Setup {
  parts: Part[];
  /** What the user should know or do once the parts are in place. */
  notes?: Message[];
}

export interface PackOptions {
  /** The MCP server offers no tool that writes. */
  readOnly?: boolean;
}

/** An opt-in set of files and settings. It only describes them; adding and removing is the same for all packs. */
export interface Pack {
  name: PackName;
  summary: Message;
  /** The agents that it can serve, in a project or for the user. */
  agents: AgentName[];
  /** Committed, so free of absolute paths. No parts, and a note, where the agent has no project setting for it. */
  forProject(agent: AgentName, files: Files, options: PackOptions): Promise<Setup>;
  /**
   * For all of a user's projects. `files` and the paths are those of the agent's own folder, and `launcher` is absolute.
   * Undefined where the agent has no such setup.
   */
  forUser(
    agent: AgentName,
    files: Files,
    options: PackOptions & { launcher: string },
  ): Promise<Setup | undefined>;
}
