import assert from 'node:assert/strict';
import fs from 'node:fs';
import { setTimeout as pause } from 'node:timers/promises';
import { cacheFileOf } from '../../src/node/store/location';
import { Store } from '../../src/node/store/store';
import { builtCli, mb } from '../support/cli';
import { killedAt } from '../support/killing';
import { contentsOf, lines, Repository } from '../support/repository';

const NAMES = [
  'projectbrief',
  'productContext',
  'systemPatterns',
  'techContext',
  'activeContext',
  'progress',
];
const [BRIEF, PROGRESS] = ['memory-bank/projectbrief.md', 'memory-bank/progress.md'];
const ADVICE = /was interrupted.*mb undo/s;

const logOf = (name: string) =>
  [9, 8, 7, 6, 5, 4, 3, 2, 1].map(
    (month) =>
      `- 2025-0${month}-01: Finished ${name} ${month} of the lending flow, with words enough to move.`,
  );

const bank = () =>
  new Repository({
    ...Object.fromEntries(
      NAMES.map((name) => [
        `memory-bank/${name}.md`,
        lines(`# ${name}`, '## Recent Changes', ...logOf(name)),
      ]),
    ),
    'AGENTS.md': 'Read all files in memory-bank/ before every task.\n',
  });

function halfMigrated(project = bank()) {
  killedAt(builtCli(), project, BRIEF, 'migrate', '--to', 'indexed', '--yes');
  return project;
}

/** The archive is written, and the page not yet. */
async function halfCleaned() {
  const project = bank();
  const [, archive] = /^\+\+\+ b\/(.*archive.*)/m.exec(
    (await mb(project.root, 'clean', '--budget', '1', '--dry-run')).stdout,
  )!;
  killedAt(builtCli(), project, archive, 'clean', '--budget', '1', '--yes');
  return { project, archive };
}

const said = async ({ root }: Repository, command: string) => {
  const { stdout, stderr } = await mb(root, ...command.split(' '));
  return stdout + stderr;
};

describe('an interrupted change', () => {
  it('is named by every report, with no other advice, until it is undone', async () => {
    const project = bank();
    const [contents, report] = [contentsOf(project), await said(project, 'check')];
    halfMigrated(project);
    assert.equal((await mb(project.root, 'check')).status, 1);
    for (const command of ['check', 'check --format json', 'status', 'doctor']) {
      assert.match(await said(project, command), ADVICE, command);
      assert.doesNotMatch(await said(project, command), /mb init|mb restore|content-lost/, command);
    }
    assert.equal((await mb(project.root, 'undo')).status, 0);
    assert.deepEqual(contentsOf(project), contents);
    assert.equal(await said(project, 'check'), report);
  });

  it('is not buried, committed or erased', async () => {
    const project = halfMigrated();
    const contents = contentsOf(project);
    for (const command of [
      'init',
      'init --dry-run',
      'rules',
      'migrate --to indexed --yes',
      'clean --yes',
      `reviewed ${PROGRESS}`,
      `restore ${BRIEF}`,
      `restore ${BRIEF} --dry-run`,
      'restore memory-bank --dry-run',
      'commit --yes',
      'history --purge --yes',
    ]) {
      const { status, stderr } = await mb(project.root, ...command.split(' '));
      assert.deepEqual([command, status, ADVICE.test(stderr)], [command, 1, true], stderr);
    }
    assert.deepEqual(contentsOf(project), contents);
  });

  it('is named where it left no bank', async () => {
    const project = new Repository({ 'README.md': '# Kettle\n' });
    killedAt(builtCli(), project, 'AGENTS.md', 'rules', '--agent', 'codex');
    for (const command of ['check', 'status', 'doctor'])
      assert.match(await said(project, command), ADVICE, command);
  });

  it('is none while its writer is at work, and the cache does not keep that answer', async () => {
    const project = halfMigrated();
    await pause(300);
    await new Store(project.root).locked(async () => {
      await pause(300);
      assert.doesNotMatch(await said(project, 'check'), ADVICE);
      assert.ok(fs.existsSync(cacheFileOf(project.root)!));
    });
    assert.match(await said(project, 'check'), ADVICE);
  });

  it('ends when git has put the files back', async () => {
    const project = halfMigrated();
    project.git('restore', '.');
    project.git('clean', '-fd');
    assert.doesNotMatch(await said(project, 'check'), ADVICE);
    assert.equal((await mb(project.root, 'migrate', '--to', 'indexed', '--yes')).status, 0);
  });

  it('is undone around a file that has changed since', async () => {
    const { project, archive } = await halfCleaned();
    const page = `memory-bank/${/archive\/(\w+)/.exec(archive)![1]}.md`;
    const edited = `${project.read(page)}\nA new line.\n`;
    project.write({ [page]: edited });
    assert.match(await said(project, 'undo'), /has changed since, so it stays/);
    assert.deepEqual([project.read(page), project.has(archive)], [edited, false]);
    assert.doesNotMatch(await said(project, 'check'), ADVICE);
  });

  it('keeps the new file when it alone holds the moved text', async () => {
    const project = halfMigrated().write({ [BRIEF]: '# A fresh brief\n' });
    assert.match(await said(project, 'undo'), /details\/brief\.md stays as it is, since it holds text/);
    assert.match(project.read('memory-bank/details/brief.md'), /projectbrief 9/);
    assert.deepEqual(
      [project.read(BRIEF), project.has('memory-bank/MEMORY.md')],
      ['# A fresh brief\n', false],
    );
  });
});
