import { estimateTokens } from '../../src/core/base/tokens';
import type { Report } from '../../src/core/check/check';
import type { Project } from '../../src/core/project/project';
import { batchOf } from '../../src/core/upkeep/verify/batch';
import { queueOf } from '../../src/core/upkeep/verify/queue';
import type { Labels } from './labels';
import { share } from './score';

export interface Cost {
  statements: number;
  batches: number;
  tokens: number;
}

/** What it takes to verify all that is due, if no verdict is refused. */
export async function costOf(project: Project, report: Report): Promise<Cost> {
  const cost = { statements: report.assessments.length, batches: 0, tokens: 0 };
  let queue = await queueOf(project, report);
  for (let batch; (batch = await batchOf(project, queue, { delivery: 'cli' })); cost.batches += 1) {
    const { brief, ids } = batch;
    cost.tokens += estimateTokens(brief);
    queue = queue.filter(({ statement }) => !ids.includes(statement.id));
  }
  return cost;
}

export function tableOfCosts(costs: Map<string, Cost>): string[] {
  const median = (key: keyof Cost): number | undefined =>
    [...costs.values()].map((cost) => cost[key]).sort((a, b) => a - b)[Math.floor(costs.size / 2)];
  const rowOf = (name: string, ...figures: unknown[]): string =>
    name.padEnd(46) + figures.map((figure) => String(figure).padStart(12)).join('');
  return [
    rowOf('', 'statements', 'batches', 'tokens'),
    ...[...costs].map(([repo, { statements, batches, tokens }]) => rowOf(repo, statements, batches, tokens)),
    rowOf('Median', median('statements'), median('batches'), median('tokens')),
  ];
}

export function coverageOf(reports: Map<string, Report>, labels: Labels): string[] {
  const stale = labels.all.filter(({ repo, verdict }) => reports.has(repo) && verdict === 'stale');
  const missed = stale.filter(
    ({ repo, file, line }) =>
      !reports
        .get(repo)
        ?.assessments.some(
          ({ statement }) =>
            statement.page.path === file && statement.line <= line && line <= statement.endLine,
        ),
  );
  return [
    ...missed.map(({ repo, file, line }) => `In no statement: ${repo} ${file}:${line}`),
    `Stale lines in a statement  ${share(stale.length - missed.length, stale.length)}`,
  ];
}
