import { pageSetsOf } from '../../agents/pages/pages';
import type { Role } from '../../bank/bank';
import { overlaps } from '../../base/range';
import { rangeOf, type Report } from '../../check/report';
import { changeSince } from '../../project/changeSince';
import type { Project } from '../../project/project';
import { isDue, type Assessment } from '../../verdicts/assessment';
import { filesNamedBy } from '../../verdicts/statements/names';
import { touchedBy, writtenSince } from '../../verdicts/touched';

/** The pages that say most about the code come first. */
const ROLES: Role[] = [
  'instructions',
  'tech',
  'patterns',
  'active',
  'progress',
  'reference',
  'record',
  'product',
  'brief',
  'procedure',
];

export interface Selection {
  pages?: string[];
  ids?: string[];
  /** A commit: only what was written since, or is touched by a change since. */
  since?: string;
}

/** By page and id. `since` needs git, so `queueOf` applies it. */
export const isSelected = ({ statement }: Assessment, { pages, ids }: Selection): boolean =>
  (pages?.includes(statement.page.path) ?? true) && (ids?.includes(statement.id) ?? true);

async function selected(project: Project, report: Report, selection: Selection): Promise<Assessment[]> {
  const { since } = selection;
  const due = report.assessments.filter((each) => isDue(each) && isSelected(each, selection));
  if (since === undefined) return due;
  const change = await changeSince(project, since);
  const written = await writtenSince(project, pageSetsOf(report), change);
  const touched = new Set((await touchedBy(project, due, change)).map(({ assessment }) => assessment));
  return due.filter((each) => touched.has(each) || written.has(each.statement.id));
}

/** What is due, the riskiest first: open work, what the code has moved under, and then what was never judged. */
export async function queueOf(
  project: Project,
  report: Report,
  selection: Selection = {},
): Promise<Assessment[]> {
  const tree = await project.tree();
  const changedSinceReview = new Map(
    Object.entries(report.reviews).map(([page, { codeCommits }]) => [
      page,
      new Set(codeCommits.flatMap(({ changes }) => changes.map(({ path }) => path))),
    ]),
  );
  const hints = report.findings
    .filter(({ rule }) => rule.startsWith('stale-'))
    .map((finding) => ({ file: finding.file, range: rangeOf(report, finding) }));
  const riskOf = ({ statement, status }: Assessment): number => {
    const { page, range, isOpen } = statement;
    if (isOpen) return 0;
    if (status === 'evidence-changed') return 1;
    const hasMoved =
      hints.some((hint) => hint.file === page.path && overlaps(hint.range, range)) ||
      filesNamedBy(statement, tree).some((path) => changedSinceReview.get(page.path)?.has(path));
    return hasMoved ? 2 : 3;
  };
  return (await selected(project, report, selection))
    .map((due) => ({ due, rank: riskOf(due) * ROLES.length + ROLES.indexOf(due.statement.page.role) }))
    .sort((a, b) => a.rank - b.rank)
    .map(({ due }) => due);
}
