import { writtenFilesOf } from '../core/agents/pages/pages';
import { inEnglish } from '../core/base/message';
import type { Report } from '../core/check/report';
import { describeVerification } from '../core/check/verification';
import { isDue } from '../core/verdicts/assessment';
import type { Touched } from '../core/verdicts/touched';
import { touchedList } from '../core/verdicts/touchedList';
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

export function asText(report: Report): string {
  const { findings, notices } = report;
  const fixable = findings.filter(({ fixes }) => fixes.some(({ safe }) => safe)).length;
  return [
    ...findings.map(lineOf),
    ...(findings.length > 0 ? [''] : []),
    ...touchedLines(report),
    ...notices.map((notice) => `Note: ${inEnglish(notice)}`),
    summaryOf(report),
    verificationOf(report),
    ...(fixable > 0 ? [`"mb check --fix" can safely fix ${fixable} of them.`] : []),
  ].join('\n');
}
