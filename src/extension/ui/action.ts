import type { AgentName } from '../../core/agents/agent';

/** What a command acts on, within one project. */
export interface Subject {
  /** A project path. */
  file?: string;
  pages?: string[];
  /** Those that have lost text. */
  files?: string[];
  /** The folder of a bank. */
  bank?: string;
  agent?: AgentName;
  /** Of statements. */
  ids?: string[];
  /** Of a notice. */
  text?: string;
}

/** What a click in a view does, as plain data. A command with a subject also gets the view's project. */
export type Action = { open: string; line?: number } | { reveal: string } | { command: string; on?: Subject };
