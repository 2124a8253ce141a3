import assert from 'node:assert/strict';
import fs from 'node:fs';
import { locateStore } from '../../src/node/store/location';
import { BANK, EXTRA, notes, PROGRESS, progress, watched } from '../node/support/banks';
import { mb } from '../support/cli';
import { Folder, Repository, type FileSet } from '../support/repository';

const isLost = async ({ root }: Folder) =>
  (await mb(root, 'check', '--format', 'json')).stdout.includes('"content-lost"');

describe('mb restore and mb history', () => {
  it('bring back dropped decisions in one step, which undo takes back', async () => {
    const log = 'memory-bank/decisionLog.md';
    const [before, after] = [notes('old', 10), notes('old', 2) + notes('new', 8)];
    const repo = new Repository({ ...BANK, [log]: before }).write({ [log]: after });
    assert.ok(await isLost(repo));
    assert.match((await mb(repo.root, 'restore', 'decisionLog.md', '--dry-run')).stdout, /^\+- olda9/m);
    assert.equal(fs.existsSync(locateStore(repo.root, true).folder), false);
    assert.equal((await mb(repo.root, 'restore', 'decisionLog.md')).status, 0);
    assert.deepEqual([repo.read(log), await isLost(repo)], [before, false]);
    await mb(repo.root, 'undo');
    assert.equal(repo.read(log), after);
  });

  it('offer the prior copy of a file that shrank after a writing command, without git', async () => {
    const folder = new Folder(BANK);
    await mb(folder.root, 'rules', '--agent', 'cline');
    folder.write({ [EXTRA]: notes('later', 5) });
    await mb(folder.root, 'rules', '--agent', 'cline');
    folder.write({ [PROGRESS]: progress(3), [EXTRA]: null });
    await mb(folder.root, 'restore', EXTRA);
    assert.equal(folder.read(EXTRA), notes('later', 5));
    assert.match(
      (await mb(folder.root, 'history', 'progress')).stdout,
      /lost 69% of its text.* The copy is \w{8}\./,
    );
    await mb(folder.path('memory-bank/api'), 'restore', '../progress.md');
    assert.equal(folder.read(PROGRESS), progress(10));
  });

  it('take the previous version, a listed id or a commit', async () => {
    const repo = new Repository(BANK, { [PROGRESS]: progress(11) });
    for (const count of [12, 13]) await watched(repo, { [PROGRESS]: progress(count) });
    const [newest] = (await mb(repo.root, 'history', PROGRESS)).stdout.split(' ');
    const first = repo.git('rev-parse', '--short', 'HEAD~1');
    for (const [ids, count] of [
      [[], 12],
      [[first], 10],
      [[newest], 13],
    ] as const) {
      await mb(repo.root, 'restore', PROGRESS, ...ids);
      assert.equal(repo.read(PROGRESS), progress(count));
    }
  });

  it('bring back a whole bank, and a page whose deletion was committed', async () => {
    const repo = new Repository(BANK);
    await mb(repo.root, 'rules', '--agent', 'cline');
    repo.commit();
    fs.rmSync(repo.path('memory-bank'), { recursive: true });
    await mb(repo.root, 'restore', 'memory-bank');
    assert.equal(repo.git('status', '--porcelain'), '');
    const other = new Repository(BANK, { [EXTRA]: null });
    await mb(other.root, 'restore', 'notes.md');
    assert.equal(other.read(EXTRA), BANK[EXTRA]);
  });

  it("bring back the text behind a link, and never the link's target", async function () {
    if (process.platform === 'win32') this.skip();
    const repo = new Repository({ ...BANK, 'AGENTS.md': 'One\n' });
    fs.symlinkSync('AGENTS.md', repo.path('CLAUDE.md'));
    fs.symlinkSync('../elsewhere.md', repo.path('OUT.md'));
    repo.commit();
    repo.commit({ 'AGENTS.md': 'Two\n' });
    repo.write({ 'AGENTS.md': 'Three\n' });
    await mb(repo.root, 'restore', 'CLAUDE.md');
    assert.equal(repo.read('AGENTS.md'), 'Two\n');
    await mb(repo.root, 'restore', 'CLAUDE.md', 'HEAD~1');
    assert.equal(repo.read('AGENTS.md'), 'One\n');
    assert.match((await mb(repo.root, 'history', 'OUT.md')).stdout, /no version/);
  });

  it("never write a filter's output over the text", async () => {
    const repo = new Repository({ '.gitattributes': `memory-bank/** filter=cipher\n${EXTRA} -filter\n` });
    repo.git('config', 'filter.cipher.clean', 'tr a-z n-za-m');
    repo.commit(BANK);
    repo.write({ [PROGRESS]: progress(11), [EXTRA]: null });
    await mb(repo.root, 'restore', PROGRESS);
    const { status, stderr } = await mb(repo.path('memory-bank'), 'restore', 'progress.md', 'HEAD');
    assert.deepEqual([status, repo.read(PROGRESS)], [1, progress(11)]);
    assert.match(stderr, /git restore --source HEAD memory-bank\/progress\.md/);
    assert.doesNotMatch((await mb(repo.root, 'history', PROGRESS)).stdout, /Commit:/);
    await mb(repo.root, 'restore', EXTRA);
    assert.equal(repo.read(EXTRA), BANK[EXTRA]);
  });

  it('do not bring the damage back at a second run', async () => {
    const repo = new Repository(BANK).write({ [PROGRESS]: '' });
    await mb(repo.root, 'restore', 'progress');
    assert.match((await mb(repo.root, 'restore', 'progress')).stdout, /restored already/);
    assert.equal(repo.read(PROGRESS), progress(10));
    await mb(repo.root, 'undo');
    await mb(repo.root, 'restore', 'progress');
    assert.equal(repo.read(PROGRESS), progress(10));
  });

  it('take what an undo brought back for the previous version, not what it took away', async () => {
    const folder = new Folder(BANK);
    await mb(folder.root, 'reviewed', PROGRESS);
    await mb(folder.root, 'undo');
    await mb(folder.write({ [PROGRESS]: progress(11) }).root, 'restore', 'progress');
    assert.equal(folder.read(PROGRESS), progress(10));
  });

  it('keep a loss, and purge', async () => {
    const repo = new Repository(BANK).write({ [PROGRESS]: '' });
    assert.match((await mb(repo.root, 'restore', 'progress.md', '--keep')).stdout, /^Kept/);
    assert.deepEqual([repo.read(PROGRESS), await isLost(repo)], ['', false]);
    assert.match((await mb(repo.root, 'history', '--purge', '--dry-run')).stdout, /^Would erase/);
    assert.match((await mb(repo.root, 'history', '--purge')).stdout, /^Erased/);
    assert.equal((await mb(repo.root, 'history')).stdout, 'There are no snapshots.\n');
  });

  it('purge the only copy of lost text only when told twice', async () => {
    const folder = new Folder(BANK);
    await watched(folder);
    await watched(folder, { [PROGRESS]: '' });
    const { status, stdout } = await mb(folder.root, 'history', '--purge');
    assert.equal(status, 1);
    assert.match(stdout, /only copy of text that memory-bank\/progress\.md has lost[^]*--yes/);
    assert.ok(await isLost(folder));
    assert.match((await mb(folder.root, 'history', '--purge', '--yes')).stdout, /^Erased/);
  });

  it('ask before a purge also when no snapshot saw the text go, or the rule is off', async () => {
    const uncommitted = { [PROGRESS]: progress(11), 'memory-bank/flow.png': 'PNG' };
    for (const damage of [
      { [PROGRESS]: '' },
      { [PROGRESS]: '', '.memorybank.json': '{ "rules": { "content-lost": "off" } }' },
      { 'memory-bank/flow.png': null },
    ] as FileSet[]) {
      const repo = new Repository(BANK);
      await watched(repo, uncommitted);
      const { status, stdout } = await mb(repo.write(damage).root, 'history', '--purge');
      assert.deepEqual([status, /only copy/.test(stdout)], [1, true]);
      await mb(repo.root, 'restore', Object.keys(damage)[0]);
      for (const [file, text] of Object.entries(uncommitted)) assert.equal(repo.read(file), text);
    }
  });

  it('purge without a question when git holds the lost text', async () => {
    const repo = new Repository(BANK);
    await watched(repo);
    assert.match((await mb(repo.write({ [PROGRESS]: '' }).root, 'history', '--purge')).stdout, /^Erased/);
    assert.ok(await isLost(repo));
  });

  it('show a committed loss that only checks have seen, until it is kept', async () => {
    const repo = new Repository(BANK, { [EXTRA]: null });
    assert.ok(!(await isLost(repo)));
    repo.commit({ [PROGRESS]: progress(12) }, 'Add');
    assert.ok(!(await isLost(repo)));
    repo.commit({ [PROGRESS]: progress(2) }, 'Cut');
    repo.commit({ 'a.txt': 'a' }, 'Other');
    assert.deepEqual([await isLost(repo), await isLost(repo), await isLost(repo)], [true, true, true]);
    const clone = new Folder();
    repo.git('clone', '-q', '.', clone.root);
    assert.deepEqual([await isLost(clone), await isLost(clone)], [false, false]);
    await mb(repo.root, 'restore', 'progress', '--keep');
    assert.ok(!(await isLost(repo)));
  });

  it("take a filter's output for no lost text, and still see a deletion", async () => {
    const repo = new Repository({ '.gitattributes': 'memory-bank/** filter=cipher\n' });
    repo.git('config', 'filter.cipher.clean', 'tr a-z n-za-m');
    repo.commit({ ...BANK, [PROGRESS]: progress(40) });
    assert.ok(!(await isLost(repo)));
    assert.ok(await isLost(repo.write({ [EXTRA]: null })));
  });

  it('refuse an unknown or ambiguous name', async () => {
    const repo = new Repository({ ...BANK, 'app/memory-bank/progress.md': progress(1) });
    for (const [name, complaint] of [
      ['progress.md', /several files/],
      ['../x.md', /no bank file/],
    ] as const) {
      const { status, stderr } = await mb(repo.root, 'restore', name);
      assert.equal(status, 2);
      assert.match(stderr, complaint);
    }
  });
});
