import assert from 'node:assert/strict';
import fs from 'node:fs';
import { mb as run } from '../support/cli';
import { Folder, Repository } from '../support/repository';

/** What a command that succeeds prints. */
function mb(cwd: string, ...args: string[]) {
  const { status, stdout, stderr } = run(cwd, ...args);
  assert.equal(status, 0, stderr);
  return stdout;
}

describe('mb init', () => {
  it('finds the root from a subfolder and points out the questions', () => {
    const repository = new Repository({ 'web/index.ts': '' });
    assert.match(mb(repository.path('web'), 'init'), /Created memory-bank\/progress\.md[^]*Open questions/);
    assert.ok(repository.has('memory-bank') && !repository.has('web/memory-bank'));
  });

  it('takes a given folder as the root', () => {
    const repository = new Repository({ 'web/index.ts': '' });
    mb(repository.root, 'init', 'web', '--agent', 'Cursor', '--lang', 'ja');
    assert.match(repository.read('web/memory-bank/progress.md'), /^# 進捗/);
    assert.deepEqual(fs.readdirSync(repository.path('web')).sort(), ['.cursor', 'index.ts', 'memory-bank']);
  });

  it('writes nothing on a dry run or a wrong call', () => {
    const { root } = new Folder();
    assert.match(mb(root, 'init', '--dry-run'), /^\+# Tech Context$/m);
    assert.throws(
      () => mb(root, 'init', '--agent', 'cline,clod'),
      /agent named "clod"\. Choose from cline, cursor/,
    );
    assert.throws(() => mb(root, 'init', '--lang', 'fr'), /en, ja, zh/);
    assert.throws(() => mb(root, 'init', 'nowhere'), /nowhere is not a folder/);
    assert.deepEqual(fs.readdirSync(root), []);
  });
});

describe('mb rules', () => {
  it('writes and removes the rule files', () => {
    const folder = new Folder();
    assert.match(
      mb(folder.root, 'rules', '--agent', 'cline,cursor', '--no-skills'),
      /Created \.clinerules\/.*\nCreated \.cursor\/.*\nThere is no memory bank/,
    );
    mb(folder.root, 'rules', '--remove', '--agent', 'cline');
    assert.ok(!folder.has('.clinerules/memory-bank.md') && folder.has('.cursor/rules/memory-bank.mdc'));
  });

  it('writes nothing when printing or on a wrong call', () => {
    const { root } = new Folder();
    assert.match(mb(root, 'rules', '--print'), /^# Memory bank\n/);
    assert.match(mb(root, 'rules', '--print', '--global'), /Ignore this rule where/);
    assert.throws(() => mb(root, 'rules', '--global', '--agent', 'cursor'), /for Cline and OpenCode/);
    assert.throws(() => mb(root, 'rules', '--print', '--remove'), /cannot be used with/);
    assert.deepEqual(fs.readdirSync(root), []);
  });
});
