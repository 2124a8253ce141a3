import assert from 'node:assert/strict';
import fs from 'node:fs';
import { locateStore } from '../../src/node/store/location';
import { BANK, EXTRA, notes, PROGRESS, progress, watched } from '../node/support/banks';
import { mb } from '../support/cli';
import { Folder, Repository, type FileSet } from '../support/repository';

const isLost = ({ root }: Folder) => mb(root, 'check', '--format', 'json').stdout.includes('"content-lost"');

describe('mb restore and mb history', () => {
  it('bring back dropped decisions in one step, which undo takes back', () => {
    const log = 'memory-bank/decisionLog.md';
    const [before, after] = [notes('old', 10), notes('old', 2) + notes('new', 8)];
    const repo = new Repository({ ...BANK, [log]: before }).write({ [log]: after });
    assert.ok(isLost(repo));
    assert.match(mb(repo.root, 'restore', 'decisionLog.md', '--dry-run').stdout, /^\+- olda9/m);
    assert.equal(fs.existsSync(locateStore(repo.root, true).folder), false);
    assert.equal(mb(repo.root, 'restore', 'decisionLog.md').status, 0);
    assert.deepEqual([repo.read(log), isLost(repo)], [before, false]);
    mb(repo.root, 'undo');
    assert.equal(repo.read(log), after);
  });

  it('offer the prior copy of a file that shrank after a writing command, without git', () => {
    const folder = new Folder(BANK);
    mb(folder.root, 'rules', '--agent', 'cline');
    folder.write({ [EXTRA]: notes('later', 5) });
    mb(folder.root, 'rules', '--agent', 'cline');
    folder.write({ [PROGRESS]: progress(3), [EXTRA]: null });
    mb(folder.root, 'restore', EXTRA);
    assert.equal(folder.read(EXTRA), notes('later', 5));
    assert.match(mb(folder.root, 'history', 'progress').stdout, /lost 69% of its text.* The copy is \w{8}\./);
    mb(folder.path('memory-bank/api'), 'restore', '../progress.md');
    assert.equal(folder.read(PROGRESS), progress(10));
  });

  it('take the previous version, a listed id or a commit', async () => {
    const repo = new Repository(BANK, { [PROGRESS]: progress(11) });
    for (const count of [12, 13]) await watched(repo, { [PROGRESS]: progress(count) });
    const [newest] = mb(repo.root, 'history', PROGRESS).stdout.split(' ');
    const first = repo.git('rev-parse', '--short', 'HEAD~1');
    for (const [ids, count] of [
      [[], 12],
      [[first], 10],
      [[newest], 13],
    ] as const) {
      mb(repo.root, 'restore', PROGRESS, ...ids);
      assert.equal(repo.read(PROGRESS), progress(count));
    }
  });

  it('bring back a whole bank, and a page whose deletion was committed', () => {
    const repo = new Repository(BANK);
    mb(repo.root, 'rules', '--agent', 'cline');
    repo.commit();
    fs.rmSync(repo.path('memory-bank'), { recursive: true });
    mb(repo.root, 'restore', 'memory-bank');
    assert.equal(repo.git('status', '--porcelain'), '');
    const other = new Repository(BANK, { [EXTRA]: null });
    mb(other.root, 'restore', 'notes.md');
    assert.equal(other.read(EXTRA), BANK[EXTRA]);
  });

  it("bring back the text behind a link, and never the link's target", function () {
    if (process.platform === 'win32') this.skip();
    const repo = new Repository({ ...BANK, 'AGENTS.md': 'One\n' });
    fs.symlinkSync('AGENTS.md', repo.path('CLAUDE.md'));
    fs.symlinkSync('../elsewhere.md', repo.path('OUT.md'));
    repo.commit();
    repo.commit({ 'AGENTS.md': 'Two\n' });
    repo.write({ 'AGENTS.md': 'Three\n' });
    mb(repo.root, 'restore', 'CLAUDE.md');
    assert.equal(repo.read('AGENTS.md'), 'Two\n');
    mb(repo.root, 'restore', 'CLAUDE.md', 'HEAD~1');
    assert.equal(repo.read('AGENTS.md'), 'One\n');
    assert.match(mb(repo.root, 'history', 'OUT.md').stdout, /no version/);
  });

  it("never write a filter's output over the text", () => {
    const repo = new Repository({ '.gitattributes': `memory-bank/** filter=cipher\n${EXTRA} -filter\n` });
    repo.git('config', 'filter.cipher.clean', 'tr a-z n-za-m');
    repo.commit(BANK);
    repo.write({ [PROGRESS]: progress(11), [EXTRA]: null });
    mb(repo.root, 'restore', PROGRESS);
    const { status, stderr } = mb(repo.path('memory-bank'), 'restore', 'progress.md', 'HEAD');
    assert.deepEqual([status, repo.read(PROGRESS)], [1, progress(11)]);
    assert.match(stderr, /git restore --source HEAD memory-bank\/progress\.md/);
    assert.doesNotMatch(mb(repo.root, 'history', PROGRESS).stdout, /Commit:/);
    mb(repo.root, 'restore', EXTRA);
    assert.equal(repo.read(EXTRA), BANK[EXTRA]);
  });

  it('do not bring the damage back at a second run', () => {
    const repo = new Repository(BANK).write({ [PROGRESS]: '' });
    mb(repo.root, 'restore', 'progress');
    assert.match(mb(repo.root, 'restore', 'progress').stdout, /restored already/);
    assert.equal(repo.read(PROGRESS), progress(10));
    mb(repo.root, 'undo');
    mb(repo.root, 'restore', 'progress');
    assert.equal(repo.read(PROGRESS), progress(10));
  });

  it('take what an undo brought back for the previous version, not what it took away', () => {
    const folder = new Folder(BANK);
    mb(folder.root, 'reviewed', PROGRESS);
    mb(folder.root, 'undo');
    mb(folder.write({ [PROGRESS]: progress(11) }).root, 'restore', 'progress');
    assert.equal(folder.read(PROGRESS), progress(10));
  });

  it('keep a loss, and purge', () => {
    const repo = new Repository(BANK).write({ [PROGRESS]: '' });
    assert.match(mb(repo.root, 'restore', 'progress.md', '--keep').stdout, /^Kept/);
    assert.deepEqual([repo.read(PROGRESS), isLost(repo)], ['', false]);
    assert.match(mb(repo.root, 'history', '--purge', '--dry-run').stdout, /^Would erase/);
    assert.match(mb(repo.root, 'history', '--purge').stdout, /^Erased/);
    assert.equal(mb(repo.root, 'history').stdout, 'There are no snapshots.\n');
  });

  it('purge the only copy of lost text only when told twice', async () => {
    const folder = new Folder(BANK);
    await watched(folder);
    await watched(folder, { [PROGRESS]: '' });
    const { status, stdout } = mb(folder.root, 'history', '--purge');
    assert.equal(status, 1);
    assert.match(stdout, /only copy of text that memory-bank\/progress\.md has lost[^]*--yes/);
    assert.ok(isLost(folder));
    assert.match(mb(folder.root, 'history', '--purge', '--yes').stdout, /^Erased/);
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
      const { status, stdout } = mb(repo.write(damage).root, 'history', '--purge');
      assert.deepEqual([status, /only copy/.test(stdout)], [1, true]);
      mb(repo.root, 'restore', Object.keys(damage)[0]);
      for (const [file, text] of Object.entries(uncommitted)) assert.equal(repo.read(file), text);
    }
  });

  it('purge without a question when git holds the lost text', async () => {
    const repo = new Repository(BANK);
    await watched(repo);
    assert.match(mb(repo.write({ [PROGRESS]: '' }).root, 'history', '--purge').stdout, /^Erased/);
    assert.ok(isLost(repo));
  });

  it('show a committed loss that only checks have seen, until it is kept', () => {
    const repo = new Repository(BANK, { [EXTRA]: null });
    assert.ok(!isLost(repo));
    repo.commit({ [PROGRESS]: progress(12) }, 'Add');
    assert.ok(!isLost(repo));
    repo.commit({ [PROGRESS]: progress(2) }, 'Cut');
    repo.commit({ 'a.txt': 'a' }, 'Other');
    assert.deepEqual([isLost(repo), isLost(repo), isLost(repo)], [true, true, true]);
    const clone = new Folder();
    repo.git('clone', '-q', '.', clone.root);
    assert.deepEqual([isLost(clone), isLost(clone)], [false, false]);
    mb(repo.root, 'restore', 'progress', '--keep');
    assert.ok(!isLost(repo));
  });

  it("take a filter's output for no lost text, and still see a deletion", () => {
    const repo = new Repository({ '.gitattributes': 'memory-bank/** filter=cipher\n' });
    repo.git('config', 'filter.cipher.clean', 'tr a-z n-za-m');
    repo.commit({ ...BANK, [PROGRESS]: progress(40) });
    assert.ok(!isLost(repo));
    assert.ok(isLost(repo.write({ [EXTRA]: null })));
  });

  it('refuse an unknown or ambiguous name', () => {
    const repo = new Repository({ ...BANK, 'app/memory-bank/progress.md': progress(1) });
    for (const [name, complaint] of [
      ['progress.md', /several files/],
      ['../x.md', /no bank file/],
    ] as const) {
      const { status, stderr } = mb(repo.root, 'restore', name);
      assert.equal(status, 2);
      assert.match(stderr, complaint);
    }
  });
});
