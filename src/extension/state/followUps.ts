import { isDeepStrictEqual } from 'node:util';
import { Disposable, EventEmitter } from 'vscode';
import type { ChangePlan } from '../../core/changes/plan';
import type { Report } from '../../core/check/check';
import { outcomeOf, type Outcome } from '../../core/upkeep/update/outcome';
import type { Errand } from '../handover/route';
import type { CheckedProject } from './checkedProject';
import type { Projects } from './projects';

const FIRST_QUIET_MS = 8000;
/** An agent that went on writing after one pause is likely to pause again. */
const LATER_QUIET_MS = 60_000;
/** Changes after so long a silence belong to other work. */
const PATIENCE_MS = 30 * 60_000;

function textsOf({ banks }: Report): (string | undefined)[] {
  return banks.flatMap(({ files }) => files.flatMap(({ path, document }) => [path, document?.text]));
}

const hasSameTexts = (a: Report, b: Report): boolean => isDeepStrictEqual(textsOf(a), textsOf(b));

/** Watches one project after a hand-off. No agent says when it is done, so a quiet bank has to. */
export class FollowUp {
  /** Absent until the agent has written and paused. From then on it follows each check. */
  outcome: Outcome | undefined;
  private before: Report | undefined;
  private latest: Report | undefined;
  private hasWritten = false;
  private quiet: NodeJS.Timeout | undefined;
  private readonly expiry: NodeJS.Timeout;

  constructor(
    private errand: Errand,
    private readonly onConcluded: (outcome: Outcome) => void,
    onExpired: () => void,
  ) {
    this.before = this.latest = errand.project.report;
    this.expiry = setTimeout(onExpired, PATIENCE_MS);
  }

  get project(): CheckedProject {
    return this.errand.project;
  }

  adopt(errand: Errand): this {
    this.errand = { ...errand, finish: errand.finish ?? this.errand.finish };
    this.expiry.refresh();
    return this;
  }

  async planRest(): Promise<ChangePlan | undefined> {
    return this.before && this.errand.finish?.(this.before);
  }

  /** Unsaved text is still being typed, or waits for the user's approval. */
  checked(): void {
    const { report, isWriting } = this.project;
    if (!report || report === this.latest || this.project.unsavedPage) return;
    const isChanged = this.latest !== undefined && !hasSameTexts(this.latest, report);
    this.latest = report;
    this.before ??= report;
    if (this.outcome) this.show(outcomeOf(this.before, report));
    if (isChanged && !isWriting) {
      this.hasWritten = true;
      this.expiry.refresh();
      clearTimeout(this.quiet);
      this.quiet = setTimeout(() => this.wentQuiet(), this.outcome ? LATER_QUIET_MS : FIRST_QUIET_MS);
    } else if (isChanged && !this.hasWritten) {
      // A quick fix or an undo made meanwhile is not the agent's work.
      this.before = report;
    }
  }

  /** `before` is for a draft that was applied from here, which `checked` passes over. */
  conclude(before = this.before): void {
    const { report } = this.project;
    if (!before || !report) return;
    this.before = before;
    this.hasWritten = true;
    this.onConcluded(this.show(outcomeOf(before, report)));
  }

  dispose(): void {
    clearTimeout(this.quiet);
    clearTimeout(this.expiry);
  }

  private show(outcome: Outcome): Outcome {
    this.outcome = outcome;
    this.project.update({ followUp: { outcome } });
    return outcome;
  }

  private wentQuiet(): void {
    const { report } = this.project;
    if (!report || !this.before || hasSameTexts(this.before, report)) return;
    if (this.project.unsavedPage) this.quiet?.refresh();
    else this.conclude();
  }
}

/** The hand-offs that are being followed, one a project. */
export class FollowUps implements Disposable {
  private readonly open = new Map<CheckedProject, FollowUp>();
  private readonly concluded = new EventEmitter<{ followUp: FollowUp; outcome: Outcome }>();
  readonly onDidConclude = this.concluded.event;
  private readonly subscriptions: Disposable;

  constructor(projects: Projects) {
    const checked = (): void => {
      for (const [project, followUp] of this.open) {
        if (projects.all.includes(project)) followUp.checked();
        else this.end(project);
      }
    };
    this.subscriptions = Disposable.from(this.concluded, projects.onDidChange(checked));
  }

  of(project: CheckedProject): FollowUp | undefined {
    return this.open.get(project);
  }

  /** Errands that are handed off before the agent has answered share one outcome. */
  start(errand: Errand): FollowUp {
    const { project } = errand;
    const earlier = this.open.get(project);
    if (earlier && !earlier.outcome) return earlier.adopt(errand);
    earlier?.dispose();
    const announce = (outcome: Outcome): void => this.concluded.fire({ followUp, outcome });
    const followUp: FollowUp = new FollowUp(errand, announce, () => this.end(project));
    this.open.set(project, followUp);
    project.update({ followUp: {} });
    return followUp;
  }

  end(project: CheckedProject): void {
    this.open.get(project)?.dispose();
    this.open.delete(project);
    project.update({ followUp: undefined });
  }

  dispose(): void {
    for (const followUp of this.open.values()) followUp.dispose();
    this.subscriptions.dispose();
  }
}
