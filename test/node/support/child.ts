// The program behind the tests that need a process of their own.
import fs from 'node:fs';
import path from 'node:path';
import { Command } from 'commander';
import { acting, asking } from '../../../src/cli/frontEnd';
import { say } from '../../../src/cli/output';
import { register } from '../../../src/cli/undo';
import { message } from '../../../src/core/base/message';
import { undoLast } from '../../../src/node/writing/undo';
import { applyPlan } from '../../../src/node/writing/writer';
import { carryOut } from '../../../src/workflows/carryOut';
import { intercept } from './faults';

function dieAtCall(remaining: number) {
  intercept(['renameSync', 'linkSync', 'unlinkSync', 'ftruncateSync', 'rmdirSync'], () => {
    if (remaining-- === 0) process.kill(process.pid, 'SIGKILL');
  });
}

async function appendLine(root: string, text: string) {
  const expected = fs.readFileSync(path.join(root, 'log.md'), 'utf8');
  const edits = [{ start: expected.length, end: expected.length, text }];
  const changes = [{ kind: 'edit' as const, path: 'log.md', expected, edits }];
  try {
    await applyPlan(root, { title: message('Append'), changes, notes: [] });
  } catch (error) {
    if (!/has changed since|Another Memory Bank/.test(String(error))) throw error;
    await appendLine(root, text);
  }
}

const jobs: Record<string, (...args: string[]) => unknown> = {
  async appendLines(root, name, count) {
    for (let line = 0; line < Number(count); line++) await appendLine(root, `${name}${line}\n`);
  },
  applyAndDie(root, call, plan) {
    dieAtCall(Number(call));
    return applyPlan(root, JSON.parse(plan));
  },
  undoAndDie(root, call) {
    dieAtCall(Number(call));
    return undoLast(root);
  },
  async carryOut(root, plan, options) {
    const { ask, ...flags } = JSON.parse(options);
    process.chdir(root);
    const result = await carryOut((ask ? asking : acting)(flags), JSON.parse(plan), {
      yes: message('Yes'),
    });
    say(`applied: ${result === 'written'}`);
  },
  flood() {
    for (let line = 0; line < 50_000; line++) say(`line ${line}`);
    process.exitCode = 1;
  },
  undo(...args) {
    const program = new Command();
    register(program);
    return program.parseAsync(['undo', ...args], { from: 'user' });
  },
};

const [job, ...args] = process.argv.slice(2);
jobs[job](...args);
