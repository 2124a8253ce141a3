import type { Memento } from 'vscode';
import type * as workflows from '../../workflows/frontEnd';
import type { Preview } from '../providers/preview';
import type { CheckedProject } from '../state/checkedProject';

export interface Errand extends workflows.Errand {
  project: CheckedProject;
}

/** Either the agent will write once the user has done their part, or the work is already done. */
type Delivery = { kind: 'sent'; sentences: string[]; usersPart: string } | { kind: 'written' };

/** One way to reach an agent. */
export interface Route {
  /** Stored as the user's choice. */
  id: string;
  label: string;
  detail: string;
  /** The characters of a brief, where it carries fewer than an agent reads. */
  room?: number;
  isAvailable(errand?: Errand): boolean | Promise<boolean>;
  /** Rejects with a CancellationError when the user backs out. Any other failure leads to the clipboard. */
  send(errand: Errand, tools: { preview: Preview; choices: Memento }): Promise<Delivery>;
}
