// How a bank has fared over time, for the overview.
import { commitOn, totalAt, type Budget } from '../agents/budget/budget';
import type { Bank } from '../bank/bank';
import { codeChangesOf } from '../bank/reviews';
import { addDays, daysBetween } from '../base/dates';
import type { Report } from '../check/check';
import type { Project } from '../project/project';
import { isDue } from '../verdicts/assessment';

const PERIODS = 26;
const LONGEST_DAYS = 7 * PERIODS;

export interface Period {
  from: string;
  to: string;
  codeCommits: number;
  bankCommits: number;
  /** What each task loaded at its end. Absent before the bank began. */
  tokens?: number;
}

/** `behind` has a warning or an error, `due` only hints, `unverified` has statements that are due, and `unknown` no history. */
export type Freshness = 'fresh' | 'due' | 'behind' | 'unverified' | 'unknown';

export function freshnessOf({ findings, reviews, assessments }: Report, path: string): Freshness {
  const own = findings.filter(({ file }) => file === path);
  if (own.some(({ severity, rule }) => severity !== 'info' && !['missing-file', 'oversized'].includes(rule)))
    return 'behind';
  if (
    own.some(
      ({ rule, statement }) => statement || /^(?:stale-|behind-code|review-overdue|placeholder)/.test(rule),
    )
  )
    return 'due';
  if (assessments.some((each) => each.statement.page.path === path && isDue(each))) return 'unverified';
  return reviews[path]?.date ? 'fresh' : 'unknown';
}

/** Up to half a year in equal periods, oldest first. They end with the last commit, so a resting project shows its work too. */
export async function periodsOf(project: Project, bank: Bank, { parts }: Budget): Promise<Period[]> {
  const history = await project.history();
  const pages = new Set(bank.files.map(({ path }) => path));
  const commits = (history?.commits ?? [])
    .filter(({ date }) => date <= project.workspace.today)
    .map((commit) => ({
      date: commit.date,
      isBank: commit.changes.some(({ path }) => pages.has(path)),
      isCode: codeChangesOf(commit, bank).length > 0,
    }))
    .filter(({ isBank, isCode }) => isBank || isCode);
  const dates = commits.map(({ date }) => date).sort();
  const [first, last] = [dates[0], dates.at(-1)];
  if (!history || !first || !last) return [];
  const span = Math.min(LONGEST_DAYS, daysBetween(first, last) + 1);
  const days = Math.ceil(span / PERIODS);
  const ends = Array.from({ length: Math.ceil(span / days) }, (_, back) =>
    addDays(last, -back * days),
  ).reverse();
  const states = ends.map((end) => commitOn(history, end));
  // One git process for all of them.
  await project.blobs(
    states.flatMap((commit) => (commit ? parts.map(({ path }) => `${commit.id}:./${path}`) : [])),
  );
  return Promise.all(
    ends.map(async (to, at) => {
      const from = addDays(to, 1 - days);
      const within = commits.filter(({ date }) => from <= date && date <= to);
      const state = states[at];
      return {
        from,
        to,
        codeCommits: within.filter(({ isCode }) => isCode).length,
        bankCommits: within.filter(({ isBank }) => isBank).length,
        tokens: state && (await totalAt(project, state, parts)),
      };
    }),
  );
}
