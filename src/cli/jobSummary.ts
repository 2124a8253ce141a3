// The page that GitHub shows for a job. All that comes from the project is fenced, so that none of it is rendered.
import { inEnglish } from '../core/base/message';
import { fenced, listSection } from '../core/base/quoting/fencing';
import type { Report } from '../core/check/report';
import { touchedList } from '../core/verdicts/touchedList';
import { lineOf } from './reportText';
import { touchedTally, verificationOf } from './summaryText';

/** GitHub takes 1 MB. */
const TOUCHED_SHOWN = 300;
const ROOM = 50_000;

export function jobSummaryOf(report: Report): string {
  const { findings, touched = [], notices } = report;
  const problems = findings.filter(({ severity }) => severity !== 'info');
  const list = [
    'Check that they are still true, and correct those that are not.',
    fenced(touchedList(touched, TOUCHED_SHOWN)),
  ];
  const sections = [
    '# Memory bank',
    verificationOf(report),
    ...(touched.length > 0
      ? [`## ${touchedTally(touched)}`, ...list]
      : ['The change breaks no cited evidence, and no unverified statement names what it changed.']),
    ...listSection('New problems', problems.map(lineOf), ROOM),
    ...listSection('Not checked', notices.map(inEnglish), ROOM),
  ];
  return `${sections.join('\n\n')}\n`;
}
