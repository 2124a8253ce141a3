// Where the verdicts meet the rules.
import { pageFilesOf } from '../agents/pages/pages';
import { indexBy } from '../base/grouping';
import { message, type Message } from '../base/message';
import { overlaps } from '../base/range';
import { countsOf, type Assessment } from '../verdicts/assessment';
import type { Finding, Location } from './finding';
import { rangeOf, type Report } from './report';
import { WRONG_STATEMENT } from './rules/verdicts';
import { isSilenced, silencesOf } from './suppression';

export const provesFalse = ({ rule, severity }: Finding): boolean =>
  severity !== 'info' && (rule.startsWith('stale-') || rule === 'done-next-step');

/** Of the statement at a position, which may be its very end, as a cursor's is. */
export function assessmentAt(
  report: Report,
  { file, line, column }: Pick<Location, 'file' | 'line' | 'column'>,
): Assessment | undefined {
  const { start } = rangeOf(report, { file, line, column, endLine: line, endColumn: column });
  return report.assessments.findLast(
    ({ statement: { page, range } }) => page.path === file && range.start <= start && start <= range.end,
  );
}

/** What the user has told us to leave alone is not asked about. */
export const isAsked = ({ statement: { page, line } }: Assessment): boolean =>
  !isSilenced(silencesOf(page.document), WRONG_STATEMENT, line);

/** A statement that a rule proves false needs no verdict, and no hint that it may be false. */
export function withRefutations(report: Report): Report {
  const proofs = indexBy(
    report.findings.filter(provesFalse).flatMap((finding) => [finding, ...finding.related]),
    ({ file }) => file,
  );
  const ranges = new Map(
    [...proofs].map(([file, own]) => [file, own.map((place) => rangeOf(report, place))]),
  );
  const refuted = new Set<string>();
  const assessments = report.assessments.map((assessment): Assessment => {
    const { page, range } = assessment.statement;
    if (assessment.status === 'wrong' || !ranges.get(page.path)?.some((proof) => overlaps(proof, range)))
      return assessment;
    if (assessment.entry) refuted.add(`${page.path} ${assessment.statement.id}`);
    return { ...assessment, status: 'refuted' };
  });
  const findings = report.findings.filter(({ file, statement }) => !refuted.has(`${file} ${statement}`));
  return { ...report, assessments, findings };
}

export function noticesOnVerdicts({ assessments }: Report): Message[] {
  const count = assessments.filter(({ status }) => status === 'unchecked').length;
  return count > 0
    ? [
        message(
          'Verdicts whose evidence cannot be read here, and which do not count as verified: {0}.',
          count,
        ),
      ]
    : [];
}

/** What the counts leave out, for where they stand without the findings and notices of a check. */
export const omissionsOf = (report: Report): Message[] => [
  ...pageFilesOf(report)
    .filter(({ unreadable }) => unreadable)
    .map(({ path }) => message('{0} cannot be read, so its statements are not counted.', path)),
  ...report.notices,
];

/** How much was checked. It goes with every word of all clear. */
export function describeVerification(assessments: Assessment[]): Message {
  const { statements, verified, wrong, due } = countsOf(assessments);
  const doubted = assessments.filter(({ status }) => status === 'unsupported').length;
  const unsettled = statements - verified - wrong - doubted - due;
  const rest = [
    wrong > 0 && message('{0} wrong', wrong),
    doubted > 0 && message('{0} in doubt', doubted),
    due > 0 && message('{0} due', due),
    unsettled > 0 && message('{0} not settled by code', unsettled),
  ].filter((part) => part !== false);
  if (statements === 0) return message('There are no statements to verify.');
  const first = message('{0} of {1} statements verified', verified, statements);
  return message(
    '{0}.',
    rest.reduce((all, part) => message('{0}, {1}', all, part), first),
  );
}
