import type { Bank, PageSet } from '../bank/bank';
import { isInside } from '../base/paths';
import type { VerificationCounts } from '../base/publicTypes';
import type { Project } from '../project/project';
import { admissibleIn } from './evidence/admissible';
import { recheck, type Sighting } from './evidence/recheck';
import type { Entry } from './ledger/format';
import { ledgerOf } from './ledger/ledger';
import type { Statement } from './statements/statement';
import { statementsOf } from './statements/statements';
import type { VerdictName } from './verdict';

/** `unchecked` has a verdict whose evidence cannot be read here. `refuted` is proven false by a rule, and is set by the check. */
export type Status =
  'new' | 'evidence-changed' | 'verified' | 'wrong' | 'refuted' | 'unsupported' | 'skipped' | 'unchecked';

/** How a statement stands now. */
export interface Assessment {
  statement: Statement;
  status: Status;
  /** The verdict that counts, or counted until its evidence changed. */
  entry?: Entry;
  sightings: Sighting[];
}

const STATUSES: Record<VerdictName, Status> = {
  holds: 'verified',
  open: 'verified',
  confirmed: 'verified',
  wrong: 'wrong',
  done: 'wrong',
  doubtful: 'unsupported',
  unsupported: 'unsupported',
  skip: 'skipped',
};

function statusOf({ verdict }: Entry, sightings: Sighting[]): Status {
  if (sightings.some(({ state }) => state === 'broken')) return 'evidence-changed';
  return sightings.some(({ state }) => state === 'unknown') ? 'unchecked' : STATUSES[verdict];
}

/** Rechecks the verdicts on a set of pages, with no model. */
export async function assess(project: Project, pageSet: PageSet, banks: Bank[]): Promise<Assessment[]> {
  const { verdicts } = await ledgerOf(project);
  const statements = statementsOf(pageSet);
  if (verdicts.size === 0)
    return statements.map((statement) => ({ statement, sightings: [], status: 'new' }));
  const citations = statements.flatMap(({ id }) => verdicts.get(id)?.evidence ?? []);
  const sightingOf =
    citations.length > 0 ? await recheck(project, citations, await admissibleIn(project, banks)) : undefined;
  return statements.map((statement) => {
    const entry = verdicts.get(statement.id);
    const sightings = sightingOf ? (entry?.evidence ?? []).map(sightingOf) : [];
    return { statement, entry, sightings, status: entry ? statusOf(entry, sightings) : 'new' };
  });
}

export const isDue = ({ status }: Assessment): boolean => status === 'new' || status === 'evidence-changed';

export const assessmentsOn = ({ files }: PageSet, assessments: Assessment[]): Assessment[] => {
  const pages = new Set(files.map(({ path }) => path));
  return assessments.filter(({ statement }) => pages.has(statement.page.path));
};

/** The files and folders of its evidence, by the names that they were cited under and that they have now. */
export const citedPathsOf = ({ sightings }: Assessment): string[] =>
  sightings.flatMap(({ citation, path }) =>
    'path' in citation ? [citation.path, path ?? citation.path] : [],
  );

/** Its evidence is that file, or lies in that folder. */
export const cites = (assessment: Assessment, path: string): boolean =>
  citedPathsOf(assessment).some((cited) => isInside(path, cited));

/** The rest were skipped, are in doubt, or cannot be rechecked here. */
export function countsOf(assessments: Assessment[]): VerificationCounts {
  const count = (...statuses: Status[]): number =>
    assessments.filter(({ status }) => statuses.includes(status)).length;
  return {
    statements: assessments.length,
    verified: count('verified'),
    wrong: count('wrong', 'refuted'),
    due: assessments.filter(isDue).length,
  };
}
