import assert from 'node:assert/strict';
import fs from 'node:fs';
import { lossesOf } from '../../src/core/losses/losses';
import { LARGEST_COPY } from '../../src/node/losses/snapshots';
import { openProject } from '../../src/node/project';
import { BANK, EXTRA, notes, PROGRESS, progress, watched } from '../node/support/banks';
import { mb } from '../support/cli';
import { contentsOf, Folder, Repository } from '../support/repository';

const IMAGE = 'memory-bank/images/deep/flow.png';
const BYTES = Buffer.from([0x89, 0x50, 0, 0xff, 0xfe, 13, 10, 0]);
const FULL = { ...BANK, 'memory-bank/short.md': '# Short\n', 'memory-bank/data.json': '{}', [IMAGE]: BYTES };

const snapshot = ({ root }: Folder) => assert.equal(mb(root, 'rules', '--agent', 'cline').status, 0);

describe('mb restore FOLDER', () => {
  const kinds: Record<string, () => Folder | Promise<Folder>> = {
    'that git holds': () => new Repository(FULL).write({ 'memory-bank': null }),
    'that git ignores': () => {
      const repo = new Repository({ '.gitignore': 'memory-bank\n' }).write(FULL);
      snapshot(repo);
      return repo.write({ 'memory-bank': null });
    },
    'whose deletion a snapshot saw, without git': async () => {
      const folder = new Folder(FULL);
      snapshot(folder);
      await watched(folder, { 'memory-bank': null });
      return folder;
    },
    'whose deletion was committed': () => {
      const repo = new Repository(FULL);
      mb(repo.root, 'check');
      repo.commit({ 'memory-bank': null });
      return repo;
    },
  };
  for (const [kind, deleted] of Object.entries(kinds)) {
    it(`brings back all of a bank ${kind}, and one undo takes that back`, async () => {
      const project = await deleted();
      assert.equal(mb(project.root, 'restore', 'memory-bank').status, 0);
      for (const [file, content] of Object.entries(FULL))
        assert.deepEqual(fs.readFileSync(project.path(file)), Buffer.from(content));
      assert.deepEqual(await lossesOf(openProject(project.root)), []);
      const restored = contentsOf(project);
      assert.match(mb(project.root, 'restore', 'memory-bank').stdout, /no open loss/);
      assert.deepEqual(contentsOf(project), restored);
      mb(project.root, 'undo');
      assert.equal(project.has('memory-bank'), false);
      mb(project.root, 'restore', 'memory-bank');
      assert.deepEqual(contentsOf(project), restored);
    });
  }

  it('takes the newer of the snapshot and the commit', () => {
    const repo = new Repository(FULL).write({ 'memory-bank/data.json': '[1]' });
    snapshot(repo);
    repo
      .write({ 'memory-bank/short.md': '# Shorter\n' })
      .git('commit', '-qm', 'Edit', 'memory-bank/short.md');
    mb(repo.write({ 'memory-bank': null }).root, 'restore', 'memory-bank');
    assert.deepEqual(
      [repo.read('memory-bank/data.json'), repo.read('memory-bank/short.md')],
      ['[1]', '# Shorter\n'],
    );
  });

  it('brings back a folder that holds no page', () => {
    const repo = new Repository(FULL).write({ 'memory-bank/images': null });
    mb(repo.root, 'restore', 'memory-bank/images');
    assert.deepEqual(fs.readFileSync(repo.path(IMAGE)), BYTES);
  });

  it('leaves out what the user deleted and what git took away', async () => {
    const repo = new Repository(BANK, { 'memory-bank/later.md': notes('later', 5) });
    await watched(repo);
    repo.git('checkout', '-q', 'HEAD~1');
    await watched(repo, { [EXTRA]: null }, true);
    mb(repo.write({ 'memory-bank': null }).root, 'restore', 'memory-bank');
    assert.deepEqual(fs.readdirSync(repo.path('memory-bank')), ['progress.md', 'projectbrief.md']);
  });

  it('leaves out what is no part of the bank', () => {
    const repo = new Repository({ ...FULL, 'src/old.js': 'old', 'docs/old.md': notes('old', 5) });
    mb(repo.write({ 'memory-bank': null, src: null, docs: null }).root, 'restore', '.');
    assert.equal(repo.git('diff', '--name-only').trim(), 'docs/old.md\nsrc/old.js');
  });

  it('leaves out a page that was renamed or migrated', () => {
    const repo = new Repository(BANK);
    repo.git('mv', EXTRA, 'memory-bank/routes.md');
    mb(repo.write({ [PROGRESS]: '' }).root, 'restore', 'memory-bank');
    assert.deepEqual([repo.read(PROGRESS), repo.has(EXTRA)], [progress(10), false]);
    assert.equal(mb(repo.root, 'migrate', '--to', 'indexed', '--yes').status, 0);
    assert.match(mb(repo.root, 'restore', 'memory-bank').stdout, /no open loss/);
  });

  it('names what it cannot restore, and restores the rest', () => {
    const repo = new Repository({ ...FULL, '.gitattributes': '*.png filter=lfs\n' });
    repo.write({
      [IMAGE]: Buffer.alloc(LARGEST_COPY + 1),
      'memory-bank/film.mp4': Buffer.alloc(LARGEST_COPY + 1),
    });
    snapshot(repo);
    const { status, stdout } = mb(repo.write({ 'memory-bank': null }).root, 'restore', 'memory-bank');
    assert.deepEqual([status, repo.read(PROGRESS)], [1, progress(10)]);
    assert.match(stdout, /film\.mp4 cannot be restored/);
    assert.match(stdout, /git restore --source \w+ memory-bank\/images\/deep\/flow\.png/);
  });

  it('gives files from a commit the line endings and mode of a checkout', () => {
    const repo = new Repository({ ...FULL, 'memory-bank/run.sh': 'true\n' });
    repo.git('update-index', '--chmod=+x', 'memory-bank/run.sh');
    repo.git('commit', '-qm', 'Mode');
    repo.git('config', 'core.autocrlf', 'true');
    repo.write({ 'memory-bank': null }).git('checkout', '--', '.');
    const stateOf = () => [contentsOf(repo), fs.statSync(repo.path('memory-bank/run.sh')).mode & 0o100];
    const checkedOut = stateOf();
    assert.match(repo.read(PROGRESS), /\r\n/);
    mb(repo.write({ 'memory-bank': null }).root, 'restore', 'memory-bank');
    assert.deepEqual(stateOf(), checkedOut);
    mb(repo.write({ [PROGRESS]: 'Other\r\n' }).root, 'restore', PROGRESS, 'HEAD');
    assert.deepEqual(stateOf(), checkedOut);
  });

  it('gives a private file its permissions back', function () {
    if (process.platform === 'win32') this.skip();
    const folder = new Folder(FULL);
    for (const file of [PROGRESS, EXTRA, IMAGE]) fs.chmodSync(folder.path(file), 0o600);
    snapshot(folder);
    mb(folder.write({ 'memory-bank': null }).root, 'restore', EXTRA);
    mb(folder.root, 'restore', 'memory-bank');
    for (const file of [PROGRESS, EXTRA, IMAGE])
      assert.equal(fs.statSync(folder.path(file)).mode & 0o777, 0o600);
  });

  it('keeps the pages of a private folder private', function () {
    if (process.platform === 'win32') this.skip();
    const folder = new Folder(FULL);
    fs.chmodSync(folder.path('memory-bank'), 0o700);
    snapshot(folder);
    mb(folder.write({ 'memory-bank': null }).root, 'restore', 'memory-bank');
    for (const file of [PROGRESS, EXTRA, IMAGE])
      assert.equal(fs.statSync(folder.path(file)).mode & 0o777, 0o600);
  });

  it('starts git a number of times that is linear in the files', () => {
    const callsFor = (count: number) => {
      const pages = Array.from({ length: count }, (_, at) => [
        `memory-bank/t${at}.md`,
        notes(`topic${at}`, 3),
      ]);
      const repo = new Repository({ ...BANK, ...Object.fromEntries(pages) }).write({ 'memory-bank': null });
      const trace = new Folder().path('trace');
      process.env.GIT_TRACE = trace;
      try {
        mb(repo.root, 'restore', 'memory-bank');
      } finally {
        delete process.env.GIT_TRACE;
      }
      assert.equal(repo.git('status', '--porcelain'), '');
      return fs.readFileSync(trace, 'utf8').match(/built-in: git/g)!.length;
    };
    const [few, more, most] = [5, 10, 15].map(callsFor);
    assert.ok(most - more <= more - few, `${few}, ${more}, ${most}`);
  });
});
