// npm run accuracy -- CHECKOUTS [--labels TABLE [--audited TABLE] [--reasons]] [--statements] [--save FILE] [--compare FILE] [--only TEXT]
import fs from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { checkProject, type Report } from '../../src/core/check/check';
import { Project } from '../../src/core/project/project';
import { nodeWorkspace } from '../../src/node/workspace';
import { Labels } from './labels';
import { applicationsIn, tableOfReasons, type Application } from './reasons';
import { differences, linesOf, type SavedRun } from './savedRun';
import { scoreOf } from './score';
import { costOf, coverageOf, tableOfCosts, type Cost } from './statements';

const text = { type: 'string' } as const;

/** The checkout of `owner/name` is the folder `owner+name`. */
function rootsIn(checkouts: string, only: string): [repo: string, root: string][] {
  const roots = fs
    .readdirSync(checkouts)
    .sort()
    .filter((name) => name.includes(only) && fs.statSync(path.join(checkouts, name)).isDirectory());
  if (roots.length === 0) throw new Error(`${checkouts} holds no such checkout.`);
  return roots.map((name) => [name.replace('+', '/'), fs.realpathSync(path.join(checkouts, name))]);
}

async function run(): Promise<void> {
  const {
    values: options,
    positionals: [checkouts],
  } = parseArgs({
    allowPositionals: true,
    options: {
      labels: text,
      audited: text,
      save: text,
      compare: text,
      only: text,
      reasons: { type: 'boolean' },
      statements: { type: 'boolean' },
    },
  });
  if (!checkouts) throw new Error('Name the folder that holds the checkouts.');
  if (options.reasons && !options.labels) throw new Error('--reasons needs --labels.');
  const labels = options.labels && new Labels(options.labels, options.audited);
  const before = options.compare && (JSON.parse(fs.readFileSync(options.compare, 'utf8')) as SavedRun);
  const today = before ? before.today : nodeWorkspace(checkouts).today;
  const reports = new Map<string, Report>();
  const applications = new Map<string, Application[]>();
  const costs = new Map<string, Cost>();
  for (const [repo, root] of rootsIn(checkouts, options.only ?? '')) {
    const project = new Project({ ...nodeWorkspace(root), today });
    const report = await checkProject(project);
    reports.set(repo, report);
    if (options.statements) costs.set(repo, await costOf(project, report));
    if (options.reasons) applications.set(repo, await applicationsIn(project, report));
  }
  const lines = Object.fromEntries([...reports].map(([repo, report]) => [repo, linesOf(report)]));
  const now: SavedRun = { version: 1, today, lines };

  console.log(
    `${reports.size} projects, ${[...reports.values()].flatMap((r) => r.findings).length} findings`,
  );
  if (labels) console.log(scoreOf(reports, labels).join('\n'));
  if (labels && options.reasons) console.log(['', ...tableOfReasons(applications, labels), ''].join('\n'));
  if (options.statements)
    console.log(['', ...tableOfCosts(costs), ...(labels ? coverageOf(reports, labels) : [])].join('\n'));
  if (options.save) fs.writeFileSync(options.save, JSON.stringify(now, undefined, 1));
  if (!before) return;
  const changed = differences(before, now);
  console.log([...changed, `${changed.length} differences from ${options.compare}`].join('\n'));
  if (changed.length > 0) process.exitCode = 1;
}

run().catch((error: Error) => {
  console.error(error.message);
  process.exitCode = 2;
});
