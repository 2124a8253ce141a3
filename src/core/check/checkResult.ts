import { writtenFilesOf } from '../agents/pages/pages';
import { inEnglish } from '../base/message';
import type { CheckResult } from '../base/publicTypes';
import { maskedText } from '../markdown/masking';
import { countsOf } from '../verdicts/assessment';
import type { Report } from './check';

export function toCheckResult({
  banks,
  instructions,
  findings,
  assessments,
  touched,
  notices,
}: Report): CheckResult {
  return {
    version: 1,
    banks: banks.map(({ dir, layout, tokens }) => ({ dir, layout, tokens })),
    instructionFiles: writtenFilesOf(instructions).map(({ path, tokens }) => ({ file: path, tokens })),
    findings: findings.map(({ message, related, fixes, ...finding }) => ({
      rule: finding.rule,
      severity: finding.severity,
      file: finding.file,
      line: finding.line,
      column: finding.column,
      endLine: finding.endLine,
      endColumn: finding.endColumn,
      message: inEnglish(message),
      related: related.map(({ file, line }) => ({ file, line })),
      fixes: fixes.map(({ title, safe }) => ({ title: inEnglish(title), safe })),
    })),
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
