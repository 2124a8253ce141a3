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

const snapshot = async ({ root }: Folder) =>
  assert.equal((await mb(root, 'rules', '--agent', 'cline')).status, 0);

describe('mb restore FOLDER', () => {
  const kinds: Record<string, () => Folder | Promise<Folder>> = {
    'that git holds': () => new Repository(FULL).write({ 'memory-bank': null }),
    'that git ignores': async () => {
      const repo = new Repository({ '.gitignore': 'memory-bank\n' }).write(FULL);
      await snapshot(repo);
      return repo.write({ 'memory-bank': null });
    },
    'whose deletion a snapshot saw, without git': async () => {
      const folder = new Folder(FULL);
      await snapshot(folder);
      await watched(folder, { 'memory-bank': null });
      return folder;
    },
    'whose deletion was committed': async () => {
      const repo = new Repository(FULL);
      await mb(repo.root, 'check');
      repo.commit({ 'memory-bank': null });
      return repo;
    },
  };
  for (const [kind, deleted] of Object.entries(kinds)) {
    it(`brings back all of a bank ${kind}, and one undo takes that back`, async () => {
      const project = await deleted();
      assert.equal((await mb(project.root, 'restore', 'memory-bank')).status, 0);
      for (const [file, content] of Object.entries(FULL))
        assert.deepEqual(fs.readFileSync(project.path(file)), Buffer.from(content));
      assert.deepEqual(await lossesOf(openProject(project.root)), []);
      const restored = contentsOf(project);
      assert.match((await mb(project.root, 'restore', 'memory-bank')).stdout, /no open loss/);
      assert.deepEqual(contentsOf(project), restored);
      await mb(project.root, 'undo');
      assert.equal(project.has('memory-bank'), false);
      await mb(project.root, 'restore', 'memory-bank');
      assert.deepEqual(contentsOf(project), restored);
    });
  }

  it('takes the newer of the snapshot and the commit', async () => {
    const repo = new Repository(FULL).write({ 'memory-bank/data.json': '[1]' });
    await snapshot(repo);
    repo
      .write({ 'memory-bank/short.md': '# Shorter\n' })
      .git('commit', '-qm', 'Edit', 'memory-bank/short.md');
    await mb(repo.write({ 'memory-bank': null }).root, 'restore', 'memory-bank');
    assert.deepEqual(
      [repo.read('memory-bank/data.json'), repo.read('memory-bank/short.md')],
      ['[1]', '# Shorter\n'],
    );
  });

  it('brings back a folder that holds no page', async () => {
    const repo = new Repository(FULL).write({ 'memory-bank/images': null });
    await mb(repo.root, 'restore', 'memory-bank/images');
    assert.deepEqual(fs.readFileSync(repo.path(IMAGE)), BYTES);
  });

  it('leaves out what the user deleted and what git took away', async () => {
    const repo = new Repository(BANK, { 'memory-bank/later.md': notes('later', 5) });
    await watched(repo);
    repo.git('checkout', '-q', 'HEAD~1');
    await watched(repo, { [EXTRA]: null }, true);
    await mb(repo.write({ 'memory-bank': null }).root, 'restore', 'memory-bank');
    assert.deepEqual(fs.readdirSync(repo.path('memory-bank')), ['progress.md', 'projectbrief.md']);
  });

  it('leaves out what is no part of the bank', async () => {
    const repo = new Repository({ ...FULL, 'src/old.js': 'old', 'docs/old.md': notes('old', 5) });
    await mb(repo.write({ 'memory-bank': null, src: null, docs: null }).root, 'restore', '.');
    assert.equal(repo.git('diff', '--name-only').trim(), 'docs/old.md\nsrc/old.js');
  });

  it('leaves out a page that was renamed or migrated', async () => {
    const repo = new Repository(BANK);
    repo.git('mv', EXTRA, 'memory-bank/routes.md');
    await mb(repo.write({ [PROGRESS]: '' }).root, 'restore', 'memory-bank');
    assert.deepEqual([repo.read(PROGRESS), repo.has(EXTRA)], [progress(10), false]);
    assert.equal((await mb(repo.root, 'migrate', '--to', 'indexed', '--yes')).status, 0);
    assert.match((await mb(repo.root, 'restore', 'memory-bank')).stdout, /no open loss/);
  });

  it('names what it cannot restore, and restores the rest', async () => {
    const repo = new Repository({ ...FULL, '.gitattributes': '*.png filter=lfs\n' });
    repo.write({
      [IMAGE]: Buffer.alloc(LARGEST_COPY + 1),
      'memory-bank/film.mp4': Buffer.alloc(LARGEST_COPY + 1),
    });
    await snapshot(repo);
    const { status, stdout } = await mb(repo.write({ 'memory-bank': null }).root, 'restore', 'memory-bank');
    assert.deepEqual([status, repo.read(PROGRESS)], [1, progress(10)]);
    assert.match(stdout, /film\.mp4 cannot be restored/);
    assert.match(stdout, /git restore --source \w+ memory-bank\/images\/deep\/flow\.png/);
  });

  it('gives files from a commit the line endings and mode of a checkout', async () => {
    const repo = new Repository({ ...FULL, 'memory-bank/run.sh': 'true\n' });
    repo.git('update-index', '--chmod=+x', 'memory-bank/run.sh');
    repo.git('commit', '-qm', 'Mode');
    repo.git('config', 'core.autocrlf', 'true');
    repo.write({ 'memory-bank': null }).git('checkout', '--', '.');
    const stateOf = () => [contentsOf(repo), fs.statSync(repo.path('memory-bank/run.sh')).mode & 0o100];
    const checkedOut = stateOf();
    assert.match(repo.read(PROGRESS), /\r\n/);
    await mb(repo.write({ 'memory-bank': null }).root, 'restore', 'memory-bank');
    assert.deepEqual(stateOf(), checkedOut);
    await mb(repo.write({ [PROGRESS]: 'Other\r\n' }).root, 'restore', PROGRESS, 'HEAD');
    assert.deepEqual(stateOf(), checkedOut);
  });

  it('gives a private file its permissions back', async function () {
    if (process.platform === 'win32') this.skip();
    const folder = new Folder(FULL);
    for (const file of [PROGRESS, EXTRA, IMAGE]) fs.chmodSync(folder.path(file), 0o600);
    await snapshot(folder);
    await mb(folder.write({ 'memory-bank': null }).root, 'restore', EXTRA);
    await mb(folder.root, 'restore', 'memory-bank');
    for (const file of [PROGRESS, EXTRA, IMAGE])
      assert.equal(fs.statSync(folder.path(file)).mode & 0o777, 0o600);
  });

  it('keeps the pages of a private folder private', async function () {
    if (process.platform === 'win32') this.skip();
    const folder = new Folder(FULL);
    fs.chmodSync(folder.path('memory-bank'), 0o700);
    await snapshot(folder);
    await mb(folder.write({ 'memory-bank': null }).root, 'restore', 'memory-bank');
    for (const file of [PROGRESS, EXTRA, IMAGE])
      assert.equal(fs.statSync(folder.path(file)).mode & 0o777, 0o600);
  });

  it('starts git a number of times that is linear in the files', async () => {
    const callsFor = async (count: number) => {
      const pages = Array.from({ length: count }, (_, at) => [
        `memory-bank/t${at}.md`,
        notes(`topic${at}`, 3),
      ]);
      const repo = new Repository({ ...BANK, ...Object.fromEntries(pages) }).write({ 'memory-bank': null });
      const trace = new Folder().path('trace');
      process.env.GIT_TRACE = trace;
      try {
        await mb(repo.root, 'restore', 'memory-bank');
      } finally {
        delete process.env.GIT_TRACE;
      }
      assert.equal(repo.git('status', '--porcelain'), '');
      return fs.readFileSync(trace, 'utf8').match(/built-in: git/g)!.length;
    };
    const [few, more, most] = [await callsFor(5), await callsFor(10), await callsFor(15)];
    assert.ok(most - more <= more - few, `${few}, ${more}, ${most}`);
  });
});
