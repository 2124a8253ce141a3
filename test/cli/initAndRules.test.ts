import assert from 'node:assert/strict';
import fs from 'node:fs';
import { mb as run } from '../support/cli';
import { Folder, Repository } from '../support/repository';

/** What a command that succeeds prints. */
async function mb(cwd: string, ...args: string[]) {
  const { status, stdout, stderr } = await run(cwd, ...args);
  assert.equal(status, 0, stderr);
  return stdout;
}

describe('mb init', () => {
  it('finds the root from a subfolder and points out the questions', async () => {
    const repository = new Repository({ 'web/index.ts': '' });
    assert.match(
      await mb(repository.path('web'), 'init'),
      /Created memory-bank\/progress\.md[^]*Open questions/,
    );
    assert.ok(repository.has('memory-bank') && !repository.has('web/memory-bank'));
  });

  it('takes a given folder as the root', async () => {
    const repository = new Repository({ 'web/index.ts': '' });
    await mb(repository.root, 'init', 'web', '--agent', 'Cursor', '--lang', 'ja');
    assert.match(repository.read('web/memory-bank/progress.md'), /^# 進捗/);
    assert.deepEqual(fs.readdirSync(repository.path('web')).sort(), ['.cursor', 'index.ts', 'memory-bank']);
  });

  it('writes nothing on a dry run or a wrong call', async () => {
    const { root } = new Folder();
    assert.match(await mb(root, 'init', '--dry-run'), /^\+# Tech Context$/m);
    await assert.rejects(
      mb(root, 'init', '--agent', 'cline,clod'),
      /agent named "clod"\. Choose from cline, cursor/,
    );
    await assert.rejects(mb(root, 'init', '--lang', 'fr'), /en, ja, zh/);
    await assert.rejects(mb(root, 'init', 'nowhere'), /nowhere is not a folder/);
    assert.deepEqual(fs.readdirSync(root), []);
  });
});

describe('mb rules', () => {
  it('writes and removes the rule files', async () => {
    const folder = new Folder();
    assert.match(
      await mb(folder.root, 'rules', '--agent', 'cline,cursor', '--no-skills'),
      /Created \.clinerules\/.*\nCreated \.cursor\/.*\nThere is no memory bank/,
    );
    await mb(folder.root, 'rules', '--remove', '--agent', 'cline');
    assert.ok(!folder.has('.clinerules/memory-bank.md') && folder.has('.cursor/rules/memory-bank.mdc'));
    await mb(folder.root, 'rules', '--agent', 'roo', '--only', '--no-skills');
    assert.deepEqual(fs.readdirSync(folder.root), ['.roo']);
  });

  it('writes nothing when printing or on a wrong call', async () => {
    const { root } = new Folder();
    assert.match(await mb(root, 'rules', '--print'), /^# Memory bank\n/);
    assert.match(await mb(root, 'rules', '--print', '--global'), /Ignore this rule where/);
    await assert.rejects(mb(root, 'rules', '--global', '--agent', 'cursor'), /for Cline and OpenCode/);
    await assert.rejects(mb(root, 'rules', '--only'), /needs --agent/);
    await assert.rejects(mb(root, 'rules', '--print', '--remove'), /cannot be used with/);
    assert.deepEqual(fs.readdirSync(root), []);
  });
});
