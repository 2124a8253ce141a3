import { writtenFilesOf } from '../core/agents/pages/pages';
import { inEnglish } from '../core/base/message';
import { fixableOf, sharedCauses } from '../core/check/causes';
import type { Finding } from '../core/check/finding';
import type { Report } from '../core/check/report';
import { describeVerification } from '../core/check/verification';
import { isDue } from '../core/verdicts/assessment';
import type { Touched } from '../core/verdicts/touched';
import { touchedList } from '../core/verdicts/touchedList';
import { oneLine } from './output';
import { counted, figure, lineOf, tallyOf } from './reportText';

/** How much was checked, and the way to go on. */
export const verificationOf = ({ assessments }: Report): string =>
  inEnglish(describeVerification(assessments)) +
  (assessments.some(isDue) ? ' "mb verify" prints the next batch for your agent.' : '');

function summaryOf({ banks, instructions, findings }: Report): string {
  const checked = banks.map(
    ({ dir, files, tokens }) =>
      `${dir || '.'} (${counted(files.length, 'file')}, about ${figure(tokens)} tokens)`,
  );
  const { length } = writtenFilesOf(instructions);
  if (length > 0) checked.push(counted(length, 'instruction file'));
  return `${tallyOf(findings.map(({ severity }) => severity))} in ${checked.join(', ')}.`;
}

const TOUCHED_SHOWN = 50;

export const touchedTally = (touched: Touched[]): string =>
  `The change touches ${counted(touched.length, 'statement')}`;

const touchedLines = ({ touched = [] }: Report): string[] =>
  touched.length > 0 ? [`${touchedTally(touched)}:`, touchedList(touched, TOUCHED_SHOWN), ''] : [];

/** The findings that stand alone, then each shared cause above its own. */
function findingLines(findings: Finding[]): string[] {
  const causes = sharedCauses(findings);
  const grouped = new Set(causes.flatMap((cause) => cause.findings));
  const alone = findings.filter((finding) => !grouped.has(finding)).map(lineOf);
  const groups = causes.map((cause) => {
    const [count, fixable] = [cause.findings.length, fixableOf(cause)];
    const offer = `"mb fix ${cause.id}" fixes ${fixable === count ? 'them' : `${fixable} of them`} in one step.`;
    return [
      oneLine(`${count} findings have one cause: ${inEnglish(cause.message)}`),
      ...cause.findings.map(lineOf),
      ...(fixable > 0 ? [offer] : []),
    ];
  });
  return [alone, ...groups].flatMap((lines) => (lines.length > 0 ? [...lines, ''] : []));
}

export function asText(report: Report): string {
  const { findings, notices } = report;
  const fixable = findings.filter(({ fixes }) => fixes.some(({ safe }) => safe)).length;
  return [
    ...findingLines(findings),
    ...touchedLines(report),
    ...notices.map((notice) => `Note: ${inEnglish(notice)}`),
    summaryOf(report),
    verificationOf(report),
    ...(fixable > 0 ? [`"mb check --fix" can safely fix ${fixable} of them.`] : []),
  ].join('\n');
}
