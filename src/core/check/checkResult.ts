import { inEnglish } from '../base/message';
import type { CheckResult } from '../base/publicTypes';
import type { Report } from './check';

export function toCheckResult({ banks, findings, notices }: Report): CheckResult {
  return {
    version: 1,
    banks: banks.map(({ dir, layout, tokens }) => ({ dir, layout, tokens })),
    findings: findings.map(({ message, related, fixes, ...finding }) => ({
      ...finding,
      message: inEnglish(message),
      related: related.map(({ file, line }) => ({ file, line })),
      fixes: fixes.map(({ title, safe }) => ({ title: inEnglish(title), safe })),
    })),
    notices: notices.map(inEnglish),
  };
}
