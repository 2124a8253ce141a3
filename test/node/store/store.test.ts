import assert from 'node:assert/strict';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { message } from '../../../src/core/base/message';
import { stateFolder } from '../../../src/node/store/location';
import { acquireLock } from '../../../src/node/store/lock';
import { prune } from '../../../src/node/store/prune';
import { Store } from '../../../src/node/store/store';
import { undoLast } from '../../../src/node/writing/undo';
import { applyPlan } from '../../../src/node/writing/writer';
import { Folder, Repository } from '../../support/repository';
import { append, contentsOf, create, fails, itOnPosix, planOf } from '../support/plans';

const addFile = (root: string, name = 'new.md') => applyPlan(root, planOf(create(name, name)));
const isInHome = (store: Store) => store.folder.startsWith(process.env.HOME!);

describe('the snapshot store', () => {
  it('lies in the common git directory, apart for each work tree and project', async () => {
    const repo = new Repository({ 'app/a.md': 'a' });
    const linked = new Folder().path('linked');
    repo.git('worktree', 'add', '-q', linked);
    const folders = [repo.root, repo.path('app'), linked].map((root) => new Store(root).folder);
    assert.equal(new Set(folders).size, 3);
    for (const folder of folders) assert.equal(path.dirname(folder), repo.path('.git/memory-bank-keeper'));
    await addFile(linked);
    assert.equal(await undoLast(repo.root), undefined);
  });

  it('moves with the repository and outlasts git init', async () => {
    const repo = new Repository();
    await addFile(repo.root);
    const moved = new Folder().path('moved');
    fs.renameSync(repo.root, moved);
    assert.equal((await undoLast(moved))?.changes.length, 1);

    fs.mkdirSync(repo.root);
    await addFile(repo.root);
    repo.git('init', '-q');
    assert.equal((await undoLast(repo.root))?.changes.length, 1);
  });

  it('lies in the state folder without git, or when .git points at no repository', () => {
    assert.ok(isInHome(new Store(new Folder().root)));
    assert.ok(isInHome(new Store(new Repository().root, { git: false })));
    assert.ok(isInHome(new Store(new Folder({ '.git': `gitdir: ${new Folder().root}` }).root)));
  });

  itOnPosix('lies in the state folder when the git directory is read-only, even for root', () => {
    const repo = new Repository();
    fs.chmodSync(repo.path('.git'), 0o555);
    const store = new Store(repo.root);
    fs.chmodSync(repo.path('.git'), 0o755);
    assert.ok(isInHome(store));
  });

  itOnPosix("finds each system's state folder, also without HOME", () => {
    assert.equal(stateFolder({ HOME: '/h', XDG_STATE_HOME: '/state' }, 'linux'), '/state');
    assert.equal(stateFolder({ HOME: '/h', XDG_STATE_HOME: 'relative' }, 'linux'), '/h/.local/state');
    assert.equal(stateFolder({ HOME: '/h' }, 'darwin'), '/h/Library/Application Support');
    assert.equal(stateFolder({ LOCALAPPDATA: '/local' }, 'win32'), '/local');
    assert.equal(stateFolder({}, 'linux'), path.join(os.userInfo().homedir, '.local/state'));
  });

  itOnPosix('is readable by its owner only', async () => {
    const repo = new Repository();
    await addFile(repo.root);
    const top = repo.path('.git/memory-bank-keeper');
    for (const name of ['', ...Object.keys(contentsOf(top))]) {
      assert.equal(fs.statSync(path.join(top, name)).mode & 0o077, 0, name);
    }
  });

  it('allows no write when it cannot take a snapshot', async () => {
    const folder = new Folder({ 'a.md': 'a' });
    process.env.XDG_STATE_HOME = new Folder({ file: '' }).path('file');
    try {
      await fails(applyPlan(folder.root, planOf(append('a.md', 'a', '!'))), /no snapshot/, 'invalid');
    } finally {
      delete process.env.XDG_STATE_HOME;
    }
    assert.equal(folder.read('a.md'), 'a');
  });

  it('is left alone when a newer release wrote it', async () => {
    const repo = new Repository();
    await addFile(repo.root);
    const { folder } = new Store(repo.root);
    fs.writeFileSync(path.join(folder, 'format.json'), '{"version":2}');
    const before = [contentsOf(folder), contentsOf(repo.root)];
    await fails(addFile(repo.root, 'other.md'), /newer.*Upgrade/, 'invalid');
    await fails(undoLast(repo.root), /newer.*Upgrade/, 'invalid');
    assert.deepEqual([contentsOf(folder), contentsOf(repo.root)], before);
  });

  it('prunes the oldest entries and their copies, but no pinned one and no last of its kind', async () => {
    const { root } = new Folder();
    const store = new Store(root);
    const note = (kind: string, pinned: boolean) =>
      store.locked(async () => {
        const files = [
          { path: 'a.md', before: await store.save(Buffer.from(`${kind}${pinned}`)), after: null },
        ];
        await store.append({
          kind,
          pinned,
          files,
          folders: [],
          time: '',
          state: 'done',
          title: message('Seen'),
        });
      });
    await note('seen', true);
    for (const name of ['1.md', '2.md', '3.md']) await addFile(root, name);
    await note('seen', false);
    const ids = () => [...store.newestFirst()].map(({ id }) => id);
    prune(store, { entriesOfAKind: 2, bytes: 1000 });
    assert.deepEqual(ids(), [5, 4, 3, 1]);
    prune(store, { entriesOfAKind: 2, bytes: 1 });
    assert.deepEqual(ids(), [5, 4, 1]);
    assert.equal(fs.readdirSync(store.objects).length, 3);
    assert.equal((await undoLast(root))?.changes[0].path, '3.md');
  });

  it('stays bounded as plans are applied', async () => {
    const { root } = new Folder();
    for (let count = 0; count < 103; count++) await addFile(root, `${count}.md`);
    assert.equal(fs.readdirSync(new Store(root).objects).length, 100);
  });
});

describe('the lock', () => {
  it('has one holder at a time', async () => {
    const { root } = new Folder();
    const lock = await acquireLock(root);
    await fails(acquireLock(root, 0), /Another Memory Bank command/);
    const waiting = acquireLock(root);
    lock.release();
    (await waiting).release();
    assert.deepEqual(fs.readdirSync(root), []);
  });

  it("does not judge another machine's process by its id", async () => {
    const { root } = new Folder({ 'lock/elsewhere-99999999-0': '' });
    await fails(acquireLock(root, 0), /Another Memory Bank command/);
  });

  it('passes on from a silent holder, who can then neither go on nor release it', async () => {
    const folder = new Folder();
    const paused = await acquireLock(folder.root);
    const [holder] = fs.readdirSync(folder.path('lock'));
    fs.utimesSync(folder.path(`lock/${holder}`), 1, 1);
    const next = await acquireLock(folder.root, 0);
    assert.throws(() => paused.renew(), /another one took over/);
    paused.release();
    assert.doesNotThrow(() => next.renew());
  });
});
