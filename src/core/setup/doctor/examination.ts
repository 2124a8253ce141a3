import type { Severity } from '../../bank/config';
import type { Message } from '../../base/message';
import type { Report } from '../../check/check';
import type { Project } from '../../project/project';
import type { PackTarget } from '../packs/packs';

/** What is known beyond the project's files. */
export interface Machine {
  /** The week's, oldest first. */
  hookFailures: { hook: string; text: string }[];
  hookLog: string;
  /** A project's stub would find the tool. */
  isReachable: boolean;
  isLinkedWorktree: boolean;
  /** The folders that hold the user's own settings. */
  sites: (PackTarget & { root: string })[];
}

export interface Patient {
  project: Project;
  target: PackTarget;
  report: Report;
  machine: Machine;
}

export interface Ailment {
  severity: Severity;
  message: Message;
  remedy: Message;
  file?: string;
  line?: number;
}

/** One part of the set-up that the doctor looks at. Its name is part of the JSON, and of `--only`. */
export interface Examination {
  name: string;
  run(patient: Patient): AsyncIterable<Ailment> | Iterable<Ailment>;
}

export const ailment = (
  severity: Severity,
  message: Message,
  remedy: Message,
  file?: string,
  line?: number,
): Ailment => ({ severity, message, remedy, file, line });
