import { pageFilesOf, type Pages } from '../agents/pages/pages';
import type { Review } from '../bank/reviews';
import { indexBy } from '../base/grouping';
import { inEnglish, type Message } from '../base/message';
import type { Range } from '../base/range';
import type { Document } from '../markdown/document';
import type { Assessment } from '../verdicts/assessment';
import type { Touched } from '../verdicts/touched';
import type { Finding, Location } from './finding';

export interface Report extends Pages {
  findings: Finding[];
  reviews: Record<string, Review>;
  /** Every statement, in reading order. */
  assessments: Assessment[];
  /** Only in a report on a change. */
  touched?: Touched[];
  /** What could not be checked. */
  notices: Message[];
}

export function documentAt(pages: Pages, path: string): Document | undefined {
  return pageFilesOf(pages).find((file) => file.path === path)?.document;
}

export function rangeOf(report: Report, { file, line, column, endLine, endColumn }: Location): Range {
  const { lineStarts = [] } = documentAt(report, file) ?? {};
  return {
    start: (lineStarts[line - 1] ?? 0) + column - 1,
    end: (lineStarts[endLine - 1] ?? 0) + endColumn - 1,
  };
}

function textAt(report: Report, place: Location): string {
  const { start, end } = rangeOf(report, place);
  return documentAt(report, place.file)?.text.slice(start, end) ?? '';
}

/** Lines move and messages count commits, so a finding is known by the words that it marks. */
export function identityOf(report: Report, finding: Finding): string {
  const marked = finding.isWholeFile ? '' : textAt(report, finding).replace(/\s+/g, ' ');
  return [finding.rule, finding.file, marked].join('\n');
}

/** Pairs the findings of two checks, one with one. */
export function compareFindings(
  before: Report,
  after: Report,
  keyOf = identityOf,
): Record<'resolved' | 'remaining' | 'added', Finding[]> {
  const unmatched = indexBy(before.findings, (finding) => keyOf(before, finding));
  const remaining = new Set(after.findings.filter((finding) => unmatched.get(keyOf(after, finding))?.pop()));
  const added = after.findings.filter((finding) => !remaining.has(finding));
  return { resolved: [...unmatched.values()].flat(), remaining: [...remaining], added };
}

/** Two banks can find the same in one rule file. */
export function withoutRepeats(report: Report): Finding[] {
  const keyOf = (finding: Finding): string =>
    `${identityOf(report, finding)} ${finding.line}:${finding.column} ${inEnglish(finding.message)}`;
  return [...new Map(report.findings.map((finding) => [keyOf(finding), finding])).values()];
}
