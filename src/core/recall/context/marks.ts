// What is put at the end of a line that is wrong or in doubt.
import { inEnglish } from '../../base/message';
import type { Finding } from '../../check/finding';
import type { Report } from '../../check/report';
import { assessmentAt, provesFalse } from '../../check/verification';
import { maskedName, shortened } from '../../markdown/masking';
import { openingOf } from '../../verdicts/statements/shown';

const REASON_LENGTH = 240;
const OPENING_LENGTH = 40;

type Doubt = 'stale' | 'in doubt';

/** A rule's hint is only a guess, so it marks nothing. */
function wordFor(finding: Finding): Doubt | undefined {
  if (finding.statement) return finding.severity === 'info' ? 'in doubt' : 'stale';
  return provesFalse(finding) ? 'stale' : undefined;
}

/** Each line that is wrong or in doubt. */
export function doubtsOf(findings: Finding[]): { file: string; line: number; word: Doubt }[] {
  return findings.flatMap((finding) => {
    const word = wordFor(finding);
    if (!word) return [];
    return [finding, ...finding.related].flatMap(({ file, line, endLine }) =>
      Array.from({ length: endLine - line + 1 }, (_, at) => ({ file, line: line + at, word })),
    );
  });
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
    for (const { file, line } of doubtsOf([finding])) mark(file, line, word);
    mark(finding.file, finding.line, word, reasonFor(report, finding));
  }
  return (file, line) =>
    [...(marks.get(`${line} ${file}`) ?? [])]
      .flatMap(([word, reasons]) => (reasons.length > 0 ? reasons.map((each) => `${word}: ${each}`) : word))
      .map((text) => ` [${text}]`)
      .join('');
}
