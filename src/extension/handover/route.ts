import type { Memento } from 'vscode';
import type { ChangePlan } from '../../core/changes/plan';
import type { Report } from '../../core/check/check';
import type { Preview } from '../providers/preview';
import type { CheckedProject } from '../state/checkedProject';

/** Work for the user's agent. */
export interface Errand {
  project: CheckedProject;
  brief: string;
  /** False when the work needs more than edits to the bank's text, which is all that a bare model can give. */
  draftable: boolean;
  /** Plans the bookkeeping that the agent was asked for and left out. */
  finish?: (before: Report) => Promise<ChangePlan>;
}

/** Either the agent has the brief and will write later, or the work is already done. */
type Delivery = { kind: 'sent'; sentences: string[] } | { kind: 'written' };

/** One way to reach an agent. */
export interface Route {
  /** Stored as the user's choice. */
  id: string;
  label: string;
  detail: string;
  isAvailable(errand?: Errand): boolean | Promise<boolean>;
  /** Rejects with a CancellationError when the user backs out. Any other failure leads to the clipboard. */
  send(errand: Errand, tools: { preview: Preview; choices: Memento }): Promise<Delivery>;
}
