// Which findings are stepped through, and which a command answers.
import { indexBy } from '../../base/grouping';
import type { Range } from '../../base/range';
import { commonFixOf } from '../../check/causes';
import type { Finding, Fix } from '../../check/finding';
import { ignoreHere } from '../../check/fix';
import { documentAt, rangeOf, type Report } from '../../check/report';
import type { Document } from '../../markdown/document';
import { AGE_RULES } from '../update/reviewed';

export interface Selection {
  pages?: string[];
  rules?: string[];
  severities?: Finding['severity'][];
}

/** A finding with a line to decide on. All offsets are those of `document`, the file as it was when the review began. */
export interface Item {
  finding: Finding;
  document: Document;
  range: Range;
  /** The preferred one first. */
  fixes: Fix[];
  /** What a plain "accept" takes. It is never a guess. */
  preferred?: Fix;
  ignoring?: Fix;
}

/** One command answers all findings of such a rule, and no edit of the marked line does. */
const ANSWERED_TOGETHER = [...AGE_RULES, 'evidence-changed'];

export const isHint = ({ severity }: Finding): boolean => severity === 'info';

/** The hints come last. */
export const selected = (findings: Finding[], { pages, rules, severities }: Selection): Finding[] =>
  findings
    .filter(({ file, rule }) => (pages?.includes(file) ?? true) && (rules?.includes(rule) ?? true))
    .filter(({ severity }) => severities?.includes(severity) ?? true)
    .sort((a, b) => Number(isHint(a)) - Number(isHint(b)));

export const hasLine = (report: Report, finding: Finding): boolean =>
  documentAt(report, finding.file) !== undefined &&
  (finding.fixes.length > 0 || (!finding.isWholeFile && !ANSWERED_TOGETHER.includes(finding.rule)));

export function itemsOf(report: Report, findings: Finding[]): Item[] {
  return findings.flatMap((finding): Item[] => {
    const document = documentAt(report, finding.file);
    if (!document || !hasLine(report, finding)) return [];
    const preferred = finding.fixes.find(({ safe }) => safe) ?? commonFixOf(finding);
    const fixes = finding.fixes.toSorted((a, b) => Number(b === preferred) - Number(a === preferred));
    const range = rangeOf(report, finding);
    return [{ finding, document, range, fixes, preferred, ignoring: ignoreHere(report, finding) }];
  });
}

/** The findings that have no line to decide on, in groups that one command answers. */
export const groupsWithoutLine = (report: Report, findings: Finding[]): Finding[][] => [
  ...indexBy(
    selected(findings, {}).filter((finding) => !hasLine(report, finding)),
    (finding) =>
      ANSWERED_TOGETHER.includes(finding.rule) ? finding.rule : String(findings.indexOf(finding)),
  ).values(),
];
