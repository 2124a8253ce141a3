// npm run bench:split -- CHECKOUTS [--only TEXT] [--keep FOLDER]
// Splits a copy of each checkout down to 4,000 tokens of its own pages, and says what that changed besides.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { banksByLoad } from '../src/core/agents/budget/banksByLoad';
import { sumOf } from '../src/core/agents/budget/loadedRules';
import { planClean, type Cleaning } from '../src/core/upkeep/clean/clean';
import { openProject } from '../src/node/project';
import { undoLast } from '../src/node/writing/undo';
import { applyPlan } from '../src/node/writing/writer';
import { contentsOf, lacking } from '../test/support/splitting';

const GOAL = 4000;

const git = (cwd: string, ...words: string[]): string =>
  execFileSync('git', words, { cwd, encoding: 'utf8', stdio: 'pipe' });

async function tokensOf(root: string): Promise<{ own: number; rules: number }> {
  const [{ parts, total }] = await banksByLoad(openProject(root, {}));
  const rules = sumOf(parts.filter(({ kind }) => kind === 'rules'));
  return { own: total - rules, rules };
}

async function clean(root: string, options: { budget: number; split?: boolean }): Promise<Cleaning> {
  const cleaning = await planClean(openProject(root, {}), options);
  await applyPlan(root, cleaning.plan, {});
  return cleaning;
}

async function measure(
  root: string,
  keep?: string,
): Promise<{ row: (string | number)[]; faults: string[]; fits: boolean }> {
  const { own, rules } = await tokensOf(root);
  const budget = GOAL + rules;
  const status = (): string[] => git(root, 'status', '--porcelain').split('\n').filter(Boolean);
  const unclean = status();
  const whole = await contentsOf(openProject(root, {}));
  // Archived entries are no longer checked, by design. So the split is compared with the archived bank.
  const archiving = await clean(root, { budget });
  const before = await contentsOf(openProject(root, {}));
  if (archiving.plan.changes.length > 0) await undoLast(root, {});
  const { plan, topics, rules: changedRules } = await clean(root, { budget, split: true });
  const [after, left] = [await contentsOf(openProject(root, {})), await tokensOf(root)];
  const again = await planClean(openProject(root, {}), { budget, split: true });
  if (keep) fs.cpSync(root, keep, { recursive: true, verbatimSymlinks: true });
  if (plan.changes.length > 0) await undoLast(root, {});
  const kinds = {
    'line lost': lacking(whole.lines, after.lines),
    'link broken': lacking(whole.links, after.links),
    'stale line hidden': lacking(before.staleLines, after.staleLines),
    'stale line added': lacking(after.staleLines, before.staleLines),
    'finding hidden': lacking(before.otherFindings, after.otherFindings),
    'finding added': lacking(after.otherFindings, before.otherFindings),
    'statement lost': lacking(before.statements, after.statements),
    'statement added': lacking(after.statements, before.statements),
    'second run': again.plan.changes.map((change) => change.path),
    'not undone': lacking(status(), unclean),
  };
  return {
    row: [
      own,
      archiving.after - rules,
      left.own,
      rules,
      new Set(topics.map((topic) => topic.path)).size,
      changedRules.length,
    ],
    faults: Object.entries(kinds).flatMap(([kind, items]) =>
      items.map((item) => `  ${kind}: ${item.slice(0, 160)}`),
    ),
    fits: left.own <= GOAL,
  };
}

async function run(): Promise<void> {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: { only: { type: 'string' }, keep: { type: 'string' } },
  });
  const [checkouts] = positionals;
  if (!checkouts) throw new Error('Name the folder that holds the checkouts.');
  const names = fs.readdirSync(checkouts).filter((name) => new RegExp(values.only ?? '').test(name));
  const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'mb-split-'));
  const count = { fitting: 0, faults: 0 };
  console.log('project\town\tarchived\tsplit\trules\ttopics\trules changed');
  for (const name of names) {
    const root = path.join(fs.realpathSync(scratch), name);
    fs.cpSync(fs.realpathSync(path.resolve(checkouts, name)), root, {
      recursive: true,
      verbatimSymlinks: true,
    });
    const { row, faults, fits } = await measure(root, values.keep && path.join(values.keep, name));
    console.log([[name, ...row].join('\t'), ...faults].join('\n'));
    fs.rmSync(root, { recursive: true });
    count.fitting += Number(fits);
    count.faults += faults.length;
  }
  fs.rmSync(scratch, { recursive: true });
  console.log(`${count.fitting} of ${names.length} banks reach ${GOAL} tokens; differences: ${count.faults}`);
  process.exitCode = Number(count.faults > 0);
}

run().catch((error: Error) => {
  console.error(error);
  process.exitCode = 2;
});
