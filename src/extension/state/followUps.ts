import { Disposable, EventEmitter } from 'vscode';
import { hasPages } from '../../core/agents/pages/pages';
import type { CheckedProject } from './checkedProject';
import { FollowUp, type Conclusion, type Followed } from './followUp';
import type { Projects } from './projects';

/** As after Initialize is undone: there is nothing left for an agent to work on. */
const isEmptied = ({ report, losses }: CheckedProject): boolean =>
  !!report && !hasPages(report) && losses.length === 0;

/** The hand-offs that are being followed, one a project. */
export class FollowUps implements Disposable {
  private readonly open = new Map<CheckedProject, FollowUp>();
  private readonly concluded = new EventEmitter<Conclusion>();
  readonly onDidConclude = this.concluded.event;
  private readonly subscriptions: Disposable;

  constructor(projects: Projects) {
    const checked = (): void => {
      for (const [project, followUp] of this.open) {
        if (projects.all.includes(project) && !isEmptied(project)) followUp.checked();
        else this.end(project);
      }
    };
    this.subscriptions = Disposable.from(this.concluded, projects.onDidChange(checked));
  }

  of(project: CheckedProject): FollowUp | undefined {
    return this.open.get(project);
  }

  /** The steps of one loop share one outcome, and so do errands that are handed off before the agent has answered. */
  start(errand: Followed, before = errand.project.report): FollowUp {
    const { project, next } = errand;
    const earlier = this.open.get(project);
    if (earlier && (!earlier.outcome || (next && next.sitting === earlier.next?.sitting))) {
      earlier.adopt(errand);
      return earlier;
    }
    earlier?.dispose();
    const announce = (conclusion: Conclusion): void => this.concluded.fire(conclusion);
    const followUp = new FollowUp(errand, before, announce, () => this.end(project));
    this.open.set(project, followUp);
    followUp.show(undefined);
    return followUp;
  }

  /** The latest errand was not sent after all. */
  withdraw(project: CheckedProject): void {
    if (!this.open.get(project)?.withdraw()) this.end(project);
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
