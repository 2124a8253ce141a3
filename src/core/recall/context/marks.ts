// What is put at the end of a line that is wrong or in doubt.
import { inEnglish } from '../../base/message';
import type { Finding } from '../../check/finding';
import type { Report } from '../../check/report';
import { assessmentAt, provesFalse } from '../../check/verification';
import { maskedName, shortened } from '../../markdown/masking';
import { openingOf } from '../../verdicts/statements/shown';

const REASON_LENGTH = 240;
const OPENING_LENGTH = 40;

/** A rule's hint is only a guess, so it marks nothing. */
function wordFor(finding: Finding): string | undefined {
  if (finding.statement) return finding.severity === 'info' ? 'in doubt' : 'stale';
  return provesFalse(finding) ? 'stale' : undefined;
}

/** A sentence shares its lines with others, so it is named. */
function reasonFor(report: Report, finding: Finding): string {
  const reason = shortened(maskedName(inEnglish(finding.message)), REASON_LENGTH);
  const statement = finding.statement ? assessmentAt(report, finding)?.statement : undefined;
  return statement?.form === 'prose' && statement.text !== statement.block.text.trim()
    ? `"${openingOf(statement, OPENING_LENGTH)}": ${reason}`
    : reason;
}

/** The reason stands on a finding's first line, and the bare word on its others. */
export function marksOf(report: Report): (file: string, line: number) => string {
  const marks = new Map<string, Map<string, string[]>>();
  const mark = (file: string, line: number, word: string, ...reason: string[]): void => {
    const own = marks.get(`${line} ${file}`) ?? new Map<string, string[]>();
    marks.set(`${line} ${file}`, own.set(word, [...(own.get(word) ?? []), ...reason]));
  };
  for (const finding of report.findings) {
    const word = wordFor(finding);
    if (!word) continue;
    for (const { file, line, endLine } of [finding, ...finding.related])
      for (let at = line; at <= endLine; at++) mark(file, at, word);
    mark(finding.file, finding.line, word, reasonFor(report, finding));
  }
  return (file, line) =>
    [...(marks.get(`${line} ${file}`) ?? [])]
      .flatMap(([word, reasons]) => (reasons.length > 0 ? reasons.map((each) => `${word}: ${each}`) : word))
      .map((text) => ` [${text}]`)
      .join('');
}
