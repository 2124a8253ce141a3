import type { Message } from '../core/base/message';
import type { ChangePlan } from '../core/changes/plan';
import type { Report } from '../core/check/check';
import type { Project } from '../core/project/project';
import type { Sitting } from '../core/upkeep/verify/sitting';
import { openProject, reopenProject } from '../node/project';
import type { WriteOptions } from '../node/writing/writer';

export interface Question {
  text?: Message;
  /** What the two answers are called. */
  yes: Message;
  no?: Message;
  detail?: Message;
  /** Shown while the question is open. */
  plan?: ChangePlan;
}

/** A part of a plan that can be declined without the others. */
export interface Proposal {
  title: Message;
  path: string;
  line: number;
}

/** Where a loop goes on: with the findings `from` that place, or else with the statements that are due. */
export interface NextStep {
  from?: string;
  sitting: Sitting;
}

/** Work for the user's agent. */
export interface Errand {
  brief: string;
  /** What the agent is asked for. It follows "Waiting for your agent". */
  awaited: Message;
  /** False when the work needs more than edits to the bank's text, which is all that a bare model can give. */
  draftable: boolean;
  /** The folder of the bank that it is about. */
  bank?: string;
  /** The statements on which it asks for verdicts. */
  ids?: string[];
  /** For a front end that does not wait to offer, once the agent has finished. */
  next?: NextStep;
  /** Plans the bookkeeping that the agent was asked for and left out. */
  finish?: (before: Report) => Promise<ChangePlan>;
}

/** How a workflow asks and shows. A front end stops the workflow by rejecting, as when the user presses Escape. */
export interface FrontEnd extends WriteOptions {
  root: string;
  /** Plans are shown, and nothing is written. */
  dryRun?: boolean;
  /** These two are absent where nobody is asked, and every plan then goes ahead whole. */
  ask?: (question: Question) => Promise<boolean>;
  choose?: <S extends Proposal>(
    title: Message,
    steps: S[],
    planOf: (steps: S[]) => ChangePlan,
  ) => Promise<S[]>;
  /** A plan that was not written is a dry run, or has nothing to change. */
  show: (plan: ChangePlan, isWritten: boolean) => void;
  tell: (news: Message) => void;
  /** True once the agent has finished. False where the front end does not wait for it. */
  handOver: (errand: Errand) => Promise<boolean>;
  /** Runs slow work that writes nothing, and may cancel it. */
  reading: <T>(doing: Message, work: (signal?: AbortSignal) => Promise<T>) => Promise<T>;
  writing: <T>(work: () => Promise<T>) => Promise<T>;
}

/** The project as it is now, unsaved text included. */
export const projectOf = ({ root, buffers, git }: FrontEnd, signal?: AbortSignal): Project =>
  buffers || git === false ? openProject(root, { buffers, git, signal }) : reopenProject(root, signal);

export const read = <T>(
  front: FrontEnd,
  doing: Message,
  work: (project: Project) => Promise<T>,
): Promise<T> => front.reading(doing, (signal) => work(projectOf(front, signal)));
