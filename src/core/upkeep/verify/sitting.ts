import type { Project } from '../../project/project';
import { isDue, type Assessment } from '../../verdicts/assessment';
import type { Refusal } from '../../verdicts/recording/recording';
import { batchOf, type Batch, type BatchOptions } from './batch';
import { isSelected, type Selection } from './queue';

/** Batches that follow each other. It remembers what was asked, so that no statement holds up the others. */
export class Sitting {
  private readonly passed = new Set<string[]>();
  private readonly refusals = new Map<string, string>();
  private readonly earlier: Set<string>;

  /** `earlier` are the statements from before an update. What it has written since comes first. */
  constructor(
    readonly selection: Selection = {},
    earlier: Assessment[] = [],
  ) {
    this.earlier = new Set(earlier.map(({ statement }) => statement.id));
  }

  /** The agent has had its turn at this batch. */
  pass(ids: string[]): void {
    this.passed.add(ids);
  }

  noteRefusals(refused: Refusal[]): void {
    for (const { id, reason } of refused) this.refusals.set(id, reason);
  }

  timesAsked(id: string): number {
    return [...this.passed].filter((ids) => ids.includes(id)).length;
  }

  /** A refused verdict gets one more try at once. */
  awaitsCorrection(id: string): boolean {
    return this.refusals.has(id) && this.timesAsked(id) <= 1;
  }

  dueAmong(assessments: Assessment[]): string[] {
    return assessments
      .filter((each) => isDue(each) && isSelected(each, this.selection))
      .map(({ statement }) => statement.id);
  }

  /** Corrections, then what is newly written, then the rest of the queue, and last what was asked in vain. */
  nextBatch(project: Project, queue: Assessment[], options: BatchOptions): Promise<Batch | undefined> {
    const rankOf = (id: string): number =>
      this.awaitsCorrection(id) ? -1 : 2 * this.timesAsked(id) + Number(this.earlier.has(id));
    const ordered = queue
      .map((due) => ({ due, rank: rankOf(due.statement.id) }))
      .sort((a, b) => a.rank - b.rank)
      .map(({ due }) => due);
    return batchOf(project, ordered, { ...options, refusals: this.refusals });
  }
}
