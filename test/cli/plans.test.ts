import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { message } from '../../src/core/base/message';
import { create, planOf } from '../node/support/plans';
import { childProgram, runChild } from '../node/support/processes';
import { Folder, lines } from '../support/repository';

const PLAN = { ...planOf(create('a.md', 'text\n')), notes: [message('A note.')] };
const PREVIEW = lines('--- /dev/null', '+++ b/a.md', '@@ -0,0 +1,1 @@', '+text', 'A note.');

function carryOut(options: object, plan = PLAN) {
  const folder = new Folder();
  const { stdout } = runChild(['carryOut', folder.root, JSON.stringify(plan), JSON.stringify(options)]);
  return [stdout, folder.has('a.md')];
}

describe('carryOut', () => {
  it('acts at once unless it must ask', () => {
    for (const options of [{}, { ask: true, yes: true }]) {
      assert.deepEqual(carryOut(options), [lines('Created a.md', 'A note.', 'applied: true'), true]);
    }
  });

  it('only prints the diff in a dry run', () => {
    assert.deepEqual(carryOut({ dryRun: true, yes: true }), [PREVIEW + lines('applied: false'), false]);
  });

  it('only prints the plan when it cannot ask', () => {
    const advice = 'Nothing was changed. Run again with --yes to apply this.';
    assert.deepEqual(carryOut({ ask: true }), [PREVIEW + lines(advice, 'applied: false'), false]);
  });

  it('gives the notes of an empty plan', () => {
    const [output] = carryOut({ ask: true }, { ...PLAN, changes: [] });
    assert.equal(output, lines('Nothing to change.', 'A note.', 'applied: false'));
  });

  for (const [typed, applied] of Object.entries({ 'y\n': true, 'n\n': false, '\n': false, '': false })) {
    it(`takes ${JSON.stringify(typed)} on a terminal for ${applied ? 'yes' : 'no'}`, async () => {
      const folder = new Folder({ 'terminal.cjs': 'process.stdin.isTTY = process.stdout.isTTY = true;' });
      const args = ['carryOut', folder.root, JSON.stringify(PLAN), '{"ask":true}'];
      const child = spawn(process.execPath, ['-r', folder.path('terminal.cjs'), childProgram(), ...args]);
      child.stdin.end(typed);
      const [output] = await Promise.all([child.stdout.toArray(), once(child, 'close')]);
      assert.ok(output.join('').startsWith(PREVIEW));
      assert.match(output.join(''), new RegExp(`\\[y/N\\][^]*applied: ${applied}`));
      assert.equal(folder.has('a.md'), applied);
    });
  }
});
