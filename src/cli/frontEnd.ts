import { inEnglish } from '../core/base/message';
import { diffOf } from '../core/changes/diff';
import type { ChangePlan, FileChange } from '../core/changes/plan';
import { findProjectRoot } from '../node/project';
import { vetPlan } from '../node/writing/writer';
import type { FrontEnd } from '../workflows/frontEnd';
import { oneLine, say } from './output';
import { withProgress } from './progress';
import { answerTo, consents, hasTerminal } from './terminal';
import type { WriteFlags } from './writeFlags';

const VERBS: Record<FileChange['kind'], string> = { create: 'Created', edit: 'Updated', delete: 'Deleted' };

export function show(plan: ChangePlan, isWritten = false): void {
  if (isWritten) for (const change of plan.changes) say(`${VERBS[change.kind]} ${change.path}`);
  else say(diffOf(plan) || 'Nothing to change.');
  for (const note of plan.notes) say(note);
}

/** For a command that acts at once. */
export function acting({ dryRun }: WriteFlags = {}, root = findProjectRoot(process.cwd())): FrontEnd {
  return {
    root,
    dryRun,
    show,
    tell: (news) => say(oneLine(inEnglish(news))),
    handOver({ brief }) {
      say(`\n${brief}`);
      return Promise.resolve(false);
    },
    reading: (doing, work) => withProgress(inEnglish(doing).replace(/…$/, ''), work),
    writing: (work) => work(),
  };
}

/** For a command that needs consent, from a terminal or from `--yes`. */
export function asking(flags: WriteFlags): FrontEnd {
  const front = acting(flags);
  if (flags.yes || flags.dryRun) return front;
  let previewed: ChangePlan | undefined;
  const ask = ({ plan }: { plan?: ChangePlan }): Promise<boolean> => {
    previewed = plan;
    if (plan) show(plan);
    return consents('Apply these changes?');
  };
  return {
    ...front,
    ask,
    show: (plan, isWritten) => show(plan === previewed ? { ...plan, notes: [] } : plan, isWritten),
    async choose(_title, steps, planOf) {
      if (!hasTerminal()) {
        await vetPlan(front.root, planOf(steps));
        return (await ask({ plan: planOf(steps) })) ? steps : [];
      }
      const chosen: typeof steps = [];
      for (const [at, step] of steps.entries()) {
        say(diffOf(planOf([step])));
        const answer = await answerTo(`${inEnglish(step.title)}? [y]es, [N]o, [a]ll the rest: `);
        if (answer === undefined) return [];
        if (/^a/i.test(answer)) return [...chosen, ...steps.slice(at)];
        if (/^y/i.test(answer)) chosen.push(step);
      }
      return chosen;
    },
    async handOver(errand) {
      await front.handOver(errand);
      const prompt = 'Press Enter when the agent has finished, or Ctrl+C to stop here. ';
      return hasTerminal() && (await answerTo(prompt)) !== undefined;
    },
  };
}
