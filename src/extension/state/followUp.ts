import { isDeepStrictEqual } from 'node:util';
import { pageFilesOf } from '../../core/agents/pages/pages';
import { message, type Message } from '../../core/base/message';
import type { ChangePlan } from '../../core/changes/plan';
import type { Report } from '../../core/check/check';
import { outcomeOf, type Outcome } from '../../core/upkeep/update/outcome';
import { isDue } from '../../core/verdicts/assessment';
import type { NextStep } from '../../workflows/frontEnd';
import type { Errand } from '../handover/route';
import type { CheckedProject } from './checkedProject';

const FIRST_QUIET_MS = 8000;
/** An agent that went on writing after one pause is likely to pause again. */
const LATER_QUIET_MS = 60_000;
/** Changes after so long a silence belong to other work. */
const PATIENCE_MS = 30 * 60_000;

export type Followed = Pick<Errand, 'project'> & Partial<Errand> & { usersPart?: string };

export interface Conclusion {
  followUp: FollowUp;
  outcome: Outcome;
  /** Verdicts have come, as against edits. `news` counts those that the editor recorded itself. */
  isOfVerdicts: boolean;
  news?: Message;
}

function textsOf(report: Report): (string | undefined)[] {
  return pageFilesOf(report).flatMap(({ path, document }) => [path, document?.text]);
}

const hasSameTexts = (a: Report, b: Report): boolean => isDeepStrictEqual(textsOf(a), textsOf(b));

function dueCountOf({ assessments }: Report, ids: string[] = []): number {
  const asked = new Set(ids);
  return assessments.filter((each) => isDue(each) && asked.has(each.statement.id)).length;
}

/** Watches one project after a hand-off. No agent says when it is done, so a quiet bank or a settled batch has to. */
export class FollowUp {
  /** Absent until the agent has written and paused. From then on it follows each check. */
  outcome: Outcome | undefined;
  private latest: Report | undefined;
  private hasWritten = false;
  /** How things stood before the latest errand was adopted. */
  private former: { errand: Followed; outcome?: Outcome } | undefined;
  private quiet: NodeJS.Timeout | undefined;
  private readonly expiry: NodeJS.Timeout;

  constructor(
    private errand: Followed,
    private before: Report | undefined,
    private readonly onConcluded: (conclusion: Conclusion) => void,
    onExpired: () => void,
  ) {
    this.latest = errand.project.report;
    this.expiry = setTimeout(onExpired, PATIENCE_MS);
  }

  get project(): CheckedProject {
    return this.errand.project;
  }

  get ids(): string[] | undefined {
    return this.errand.ids;
  }

  get brief(): string | undefined {
    return this.errand.brief;
  }

  get next(): NextStep | undefined {
    return this.errand.next;
  }

  /** What the loop's next step is called. Undefined where none is left. */
  get nextTitle(): Message | undefined {
    const { next, ids } = this;
    if (!next) return undefined;
    if (next.from !== undefined) return message('Next Batch');
    const awaited = new Set(this.outcome ? [] : ids);
    const due = next.sitting
      .dueAmong(this.project.report?.assessments ?? [])
      .filter((id) => !awaited.has(id));
    if (due.length === 0) return undefined;
    if (due.some((id) => next.sitting.awaitsCorrection(id))) return message('Send Refusals Back');
    return ids ? message('Next Batch') : message('Verify What Is Due');
  }

  /** Waits anew, and the outcome still counts from the first errand. One that is no step of a loop leaves the loop as it is. */
  adopt(errand: Followed): void {
    this.former = { errand: this.errand, outcome: this.outcome };
    const { ids, next } = errand.next ? errand : this.errand;
    this.errand = { ...errand, ids, next, finish: errand.finish ?? this.errand.finish };
    this.expiry.refresh();
    if (errand.next) clearTimeout(this.quiet);
    this.show(undefined);
  }

  /** Says what the user has to do before the agent can work. */
  waitFor(usersPart: string): void {
    this.errand = { ...this.errand, usersPart };
    this.show(this.outcome);
  }

  /** Takes back an errand that was not sent after all. False when there is none before it. */
  withdraw(): boolean {
    if (!this.former) return false;
    this.errand = this.former.errand;
    this.show(this.former.outcome);
    return true;
  }

  async planRest(): Promise<ChangePlan | undefined> {
    return this.before && this.errand.finish?.(this.before);
  }

  /** Unsaved text is still being typed, or waits for the user's approval. */
  checked(): void {
    const { report, isWriting } = this.project;
    if (!report || report === this.latest || this.project.unsavedPage) return;
    const previous = this.latest ?? report;
    const isChanged = !hasSameTexts(previous, report);
    const due = dueCountOf(report, this.ids);
    const hasVerdicts = !isChanged && due < dueCountOf(previous, this.ids);
    this.latest = report;
    this.before ??= report;
    this.show(this.outcome && outcomeOf(this.before, report));
    if ((isChanged || hasVerdicts) && !isWriting) {
      this.hasWritten = true;
      this.expiry.refresh();
      clearTimeout(this.quiet);
      const wait = this.outcome ? LATER_QUIET_MS : FIRST_QUIET_MS;
      this.quiet = setTimeout(() => this.wentQuiet(hasVerdicts), hasVerdicts && due === 0 ? 0 : wait);
    } else if (isChanged && !this.hasWritten) {
      // A quick fix or an undo made meanwhile is not the agent's work.
      this.before = report;
    }
  }

  /** For work that was written from here, which `checked` passes over: a draft, or verdicts with their tally. */
  conclude({ draftedOn, news }: { draftedOn?: Report; news?: Message }): void {
    if (draftedOn && !this.hasWritten) this.before = draftedOn;
    this.announce(news !== undefined, news);
  }

  show(outcome: Outcome | undefined): void {
    this.outcome = outcome;
    const { awaited, usersPart } = this.errand;
    this.project.update({ followUp: { outcome, next: this.nextTitle, awaited, usersPart } });
  }

  dispose(): void {
    clearTimeout(this.quiet);
    clearTimeout(this.expiry);
  }

  private announce(isOfVerdicts: boolean, news?: Message): void {
    const { report } = this.project;
    if (!this.before || !report) return;
    const outcome = outcomeOf(this.before, report);
    this.hasWritten = true;
    clearTimeout(this.quiet);
    this.expiry.refresh();
    this.show(outcome);
    this.onConcluded({ followUp: this, outcome, isOfVerdicts, news });
  }

  private wentQuiet(isOfVerdicts: boolean): void {
    const { report } = this.project;
    if (!report || !this.before || (!isOfVerdicts && hasSameTexts(this.before, report))) return;
    if (this.project.unsavedPage && !isOfVerdicts) this.quiet?.refresh();
    else this.announce(isOfVerdicts);
  }
}
