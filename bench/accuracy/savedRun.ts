import { applyEdits } from '../../src/core/base/edits';
import { sha256Of } from '../../src/core/base/sha256';
import { documentAt, type Report } from '../../src/core/check/check';
import { toCheckResult } from '../../src/core/check/checkResult';

/** All that a check said, one line for each thing, by repository. Findings on age depend on the day. */
export interface SavedRun {
  version: 1;
  today: string;
  lines: Record<string, string[]>;
}

/** A fix is kept as a digest of the page that it gives, so other edits to the same effect are no difference. */
export function linesOf(report: Report): string[] {
  const { banks, findings, notices } = toCheckResult(report);
  const withFixedPages = findings.map((finding, at) => {
    const text = documentAt(report, finding.file)?.text ?? '';
    const fixed = report.findings[at]?.fixes.map(({ edits }) =>
      sha256Of(applyEdits(text, edits)).slice(0, 8),
    );
    return { ...finding, fixed };
  });
  return [...banks, ...withFixedPages, ...notices].map((each) => JSON.stringify(each));
}

export function differences(before: SavedRun, now: SavedRun): string[] {
  return Object.entries(now.lines).flatMap(([repo, lines]) => {
    const earlier = before.lines[repo] ?? [];
    return [
      ...earlier.filter((line) => !lines.includes(line)).map((line) => `- ${repo} ${line}`),
      ...lines.filter((line) => !earlier.includes(line)).map((line) => `+ ${repo} ${line}`),
    ];
  });
}
