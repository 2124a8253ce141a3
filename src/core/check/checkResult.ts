import { writtenFilesOf } from '../agents/pages/pages';
import { inEnglish } from '../base/message';
import type { CheckResult } from '../base/publicTypes';
import { maskedText } from '../markdown/masking';
import { countsOf } from '../verdicts/assessment';
import { sharedCauses } from './causes';
import type { Report } from './check';

export function toCheckResult({
  banks,
  instructions,
  findings,
  assessments,
  touched,
  notices,
}: Report): CheckResult {
  const causes = sharedCauses(findings);
  const causeIds = new Map(causes.flatMap((cause) => cause.findings.map((each) => [each, cause.id])));
  return {
    version: 1,
    banks: banks.map(({ dir, layout, tokens }) => ({ dir, layout, tokens })),
    instructionFiles: writtenFilesOf(instructions).map(({ path, tokens }) => ({ file: path, tokens })),
    findings: findings.map((finding) => ({
      rule: finding.rule,
      severity: finding.severity,
      file: finding.file,
      line: finding.line,
      column: finding.column,
      endLine: finding.endLine,
      endColumn: finding.endColumn,
      message: inEnglish(finding.message),
      ...(causeIds.has(finding) && { cause: causeIds.get(finding) }),
      related: finding.related.map(({ file, line }) => ({ file, line })),
      fixes: finding.fixes.map(({ title, safe }) => ({ title: inEnglish(title), safe })),
    })),
    ...(causes.length > 0 && {
      causes: causes.map(({ id, message }) => ({ id, message: inEnglish(message) })),
    }),
    verification: countsOf(assessments),
    ...(touched && {
      touched: touched.map(({ assessment: { statement }, reason, why }) => ({
        id: statement.id,
        file: statement.page.path,
        line: statement.line,
        endLine: statement.endLine,
        text: maskedText(statement.text),
        reason,
        message: inEnglish(why),
      })),
    }),
    notices: notices.map(inEnglish),
  };
}
