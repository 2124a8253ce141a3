import type { Files } from '../ports';

export type AgentName =
  'cline' | 'cursor' | 'claude' | 'opencode' | 'copilot' | 'windsurf' | 'roo' | 'kilo' | 'codex' | 'gemini';

/** How one coding agent finds its rules. What we write and what we diagnose both follow from it. */
export interface Agent {
  name: AgentName;
  title: string;
  /** Any of these files or folders shows that the project uses the agent. */
  signs: string[];
  /** The existing rule files of its own that it looks at. */
  ownRules(files: Files): Promise<string[]>;
  /** Files that it loads and other agents do too. */
  sharedRules: string[];
  /** Whether a rule file with this content is loaded for every task. */
  alwaysApplies(path: string, text: string): boolean;
  /** Where the instructions can go, best first. */
  rulePlaces(files: Files): Promise<RulePlace[]>;
}

export interface RulePlace {
  path: string;
  /** What a new file needs above the instructions. Absent for a file that we neither create nor delete. */
  header?: string;
}
