// One review from its first finding to its ending, and which page it shows. It needs no editor.
import { textIn } from '../../core/base/textIn';
import { editsBetween } from '../../core/changes/editsBetween';
import { textBefore } from '../../core/changes/plan';
import type { Finding } from '../../core/check/finding';
import { documentAt, type Report } from '../../core/check/report';
import type { Project } from '../../core/project/project';
import { isOvertaken } from '../../core/upkeep/review/decisions';
import { evidenceFor, type Evidence } from '../../core/upkeep/review/evidence';
import type { Item } from '../../core/upkeep/review/items';
import { FindingsReview } from '../../core/upkeep/review/review';
import { projectOf, type FrontEnd } from '../../workflows/frontEnd';
import { handOverReview, writeReview, type WrittenReview } from '../../workflows/review';
import { l10n } from '../ui/wording';
import { drawEnding, drawSummary, type Ending } from './closingPages';
import { drawFinding } from './findingPage';
import type { Drawing } from './page';

const LOOK_AHEAD = 3;

export class ReviewSitting {
  readonly review: FindingsReview;
  /** Shown until the next key. */
  notice: string | undefined;
  private written: WrittenReview | undefined;
  private request: Ending['request'];
  /** The decisions are back after an undo, and the user has not gone on with them. */
  private isUndone = false;
  private readonly evidence = new Map<Item, Evidence | undefined>();

  constructor(
    private readonly front: FrontEnd,
    private readonly facts: Project,
    report: Report,
    findings: Finding[],
  ) {
    this.review = new FindingsReview(report, findings);
  }

  get hasUnwrittenWork(): boolean {
    return !this.written && !this.isUndone && this.review.hasUnwrittenWork;
  }

  step(change: () => void): void {
    this.notice = undefined;
    this.isUndone = false;
    change();
  }

  /** `now` is the latest check, and not the one that the review began with. */
  draw(now: Pick<Ending, 'report' | 'findings'>): Drawing {
    const { review, written, request, notice } = this;
    if (written || review.items.length === 0) return drawEnding({ ...now, review, written, request });
    const item = review.current;
    if (!item) return drawSummary(review, notice);
    const { document, range, finding } = item;
    const text = now.report ? (documentAt(now.report, finding.file)?.text ?? '') : document.text;
    const hasChanged =
      text !== document.text && isOvertaken(document, [range], editsBetween(document.text, text));
    return drawFinding({ review, item, notice, evidence: this.evidence.get(item), isOvertaken: hasChanged });
  }

  /** For the finding in view and the next few. No key waits for it. */
  gatherEvidence(onGathered: () => void, onFailure: (error: unknown) => void): void {
    const { items, at, report } = this.review;
    for (const item of items.slice(at, at + LOOK_AHEAD).filter((each) => !this.evidence.has(each))) {
      this.evidence.set(item, undefined);
      evidenceFor(this.facts, report, item)
        .then((evidence) => {
          this.evidence.set(item, evidence);
          if (item === this.review.current) onGathered();
        })
        .catch(onFailure);
    }
  }

  /** A refusal leaves the decisions as they are. */
  async write(): Promise<WrittenReview> {
    this.written = await writeReview(this.front, this.review);
    this.request = this.written.decisions.some(({ kind }) => kind === 'asked') ? 'unsent' : undefined;
    return this.written;
  }

  /** Backing out of the choice of an agent leaves the request to be sent later. */
  async send(): Promise<void> {
    if (this.request !== 'unsent') return;
    this.request = 'sent';
    try {
      await handOverReview(this.front, this.review);
    } catch (error) {
      this.request = 'unsent';
      throw error;
    }
  }

  /** Once the files are as they were, the decisions can be changed and written again. */
  async followUndo(): Promise<boolean> {
    const { written } = this;
    if (!written?.hasWritten) return false;
    const { files } = projectOf(this.front).workspace;
    for (const change of written.plan.changes)
      if ((await textIn(files, change.path)) !== textBefore(change)) return false;
    this.written = undefined;
    this.isUndone = true;
    this.review.at = this.review.items.length;
    this.notice = l10n.t('The change was undone. Your decisions are still here.');
    return true;
  }
}
