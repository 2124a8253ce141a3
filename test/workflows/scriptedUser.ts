import assert from 'node:assert/strict';
import { inEnglish } from '../../src/core/base/message';
import type { Errand, FrontEnd, Question, Proposal } from '../../src/workflows/frontEnd';
import type { Folder } from '../support/repository';

/** A function can change the project while the question is open. */
type Answer = boolean | ((question: Question) => boolean);

interface Script extends Partial<Pick<FrontEnd, 'buffers' | 'dryRun'>> {
  answers?: Answer[];
  /** Which steps stay ticked. */
  keeps?: (step: Proposal) => boolean;
  /** What the agent does with its errand. Without it, nobody waits for the agent. */
  agent?: (errand: Errand) => unknown;
}

export class Escape extends Error {}

export function escape(): never {
  throw new Escape();
}

/** A front end that answers from a script, and keeps what it was asked and shown. */
export function scriptedUser(
  { root }: Folder,
  { answers = [], keeps = () => true, agent, ...rest }: Script = {},
) {
  const seen = {
    asked: [] as string[],
    written: [] as string[],
    told: [] as string[],
    briefs: [] as string[],
  };
  const front: FrontEnd = {
    root,
    ...rest,
    async ask(question) {
      const answer = answers[seen.asked.length];
      seen.asked.push(inEnglish(question.yes));
      assert.notEqual(answer, undefined, `no answer to: ${seen.asked.at(-1)}`);
      return typeof answer === 'function' ? answer(question) : answer;
    },
    choose: async (_title, steps) => steps.filter(keeps),
    show({ changes, notes }, isWritten) {
      if (isWritten) seen.written.push(...changes.map(({ path }) => path));
      seen.told.push(...notes.map(inEnglish));
    },
    tell: (news) => seen.told.push(inEnglish(news)),
    async handOver(errand) {
      seen.briefs.push(errand.brief);
      await agent?.(errand);
      return agent !== undefined;
    },
    reading: (_doing, work) => work(),
    writing: (work) => work(),
  };
  return { ...front, ...seen };
}
