import { pageSetsOf } from '../../src/core/agents/pages/pages';
import { readablePagesOf } from '../../src/core/bank/bank';
import { positionAt } from '../../src/core/base/range';
import type { Report } from '../../src/core/check/report';
import { judgeClaims } from '../../src/core/claims/judge/judge';
import { REASONS } from '../../src/core/claims/judge/reasons';
import { KINDS } from '../../src/core/claims/kinds/kinds';
import type { Project } from '../../src/core/project/project';
import type { Labels, Truth } from './labels';

/** A reason that applied to a contradicted claim. */
export interface Application {
  reason: string;
  file: string;
  line: number;
  /** No other reason has the same effect there, so deleting this one would change the finding. */
  isAlone: boolean;
}

/** Verifies every claim, also those that a check leaves alone. A demotion counts only where nothing excuses the claim. */
export async function applicationsIn(project: Project, report: Report): Promise<Application[]> {
  const applications: Application[] = [];
  for (const pageSet of pageSetsOf(report)) {
    const pages = readablePagesOf(pageSet);
    for (const kind of KINDS) {
      const { judgements } = await judgeClaims(kind, { project, pageSet, pages }, () => true);
      for (const { page, claim, verdict, excuses, demotions } of judgements) {
        if (verdict.status !== 'contradicted') continue;
        const { line } = positionAt(page.document.lineStarts, claim.range.start);
        const reasons = new Set(excuses.length > 0 ? excuses : demotions);
        for (const reason of reasons)
          applications.push({ reason, file: page.path, line, isAlone: reasons.size === 1 });
      }
    }
  }
  return applications;
}

/** For each reason, the lines where it was right (they are fine) and wrong (they are stale), as a Markdown table. */
export function tableOfReasons(byRepo: Map<string, Application[]>, labels: Labels): string[] {
  const all = [...byRepo].flatMap(([repo, applications]) => applications.map((each) => ({ ...each, repo })));
  const rows = REASONS.map(({ name, effect }) => {
    const count = (truth: Truth, onlyAlone = false): number =>
      new Set(
        all
          .filter((each) => each.reason === name && (each.isAlone || !onlyAlone))
          .filter((each) => labels.truthAt(each.repo, each) === truth)
          .map(({ repo, file, line }) => `${repo} ${file} ${line}`),
      ).size;
    return [
      name,
      effect,
      count('fine'),
      count('stale'),
      count('fine', true),
      count('stale', true),
      count('unjudged'),
    ];
  });
  const head = ['Reason', 'Effect', 'Right', 'Wrong', 'Right alone', 'Wrong alone', 'Unlabelled'];
  const widths = head.map((title, at) =>
    Math.max(title.length, ...rows.map((row) => String(row[at]).length)),
  );
  return [head, widths.map((width) => '-'.repeat(width)), ...rows].map(
    (row) => `| ${row.map((cell, at) => String(cell).padEnd(widths[at] ?? 0)).join(' | ')} |`,
  );
}
