import assert from 'node:assert/strict';
import fs from 'node:fs';
import { applyEdits, type TextEdit } from '../../../src/core/base/edits';
import {
  keepLosses,
  recordVersions,
  restoreVersion,
  textOfVersion,
  versionsOf,
} from '../../../src/node/losses/keptVersions';
import { purgeHistory } from '../../../src/node/losses/purge';
import { acquireLock } from '../../../src/node/store/lock';
import { prune } from '../../../src/node/store/prune';
import { Store } from '../../../src/node/store/store';
import { undoLast } from '../../../src/node/writing/undo';
import { applyPlan } from '../../../src/node/writing/writer';
import { Folder, Repository } from '../../support/repository';
import { BANK, EXTRA, lossesIn, notes, PROGRESS, progress, watched } from '../support/banks';
import { contentsOf, create, fails, planOf } from '../support/plans';

describe('the history of a bank', () => {
  it('gains every bank file at any write, and no other file', async () => {
    const repo = new Repository({ ...BANK, 'README.md': 'Read me' });
    await applyPlan(repo.root, planOf(create('AGENTS.md', 'Rules')));
    const paths = (await versionsOf(repo.root)).map(({ path }) => path);
    assert.deepEqual(paths.sort(), ['AGENTS.md', ...Object.keys(BANK)].sort());
  });

  it('takes no lock when nothing has changed', async () => {
    const folder = new Folder(BANK);
    await watched(folder);
    const store = new Store(folder.root);
    const lock = await acquireLock(store.folder);
    const before = contentsOf(store.folder);
    await watched(folder);
    assert.deepEqual(contentsOf(store.folder), before);
    lock.release();
  });

  it('counts a spell of saves as one version', async () => {
    const folder = new Folder(BANK);
    await watched(folder);
    for (const count of [11, 12, 13]) await watched(folder, { [PROGRESS]: progress(count) }, true);
    const texts = (await versionsOf(folder.root, PROGRESS)).map(({ id }) =>
      textOfVersion(folder.root, PROGRESS, id),
    );
    assert.deepEqual(await Promise.all(texts), [progress(13), progress(10)]);
  });

  it('keeps what was typed and deleted within one spell', async () => {
    const folder = new Folder(BANK);
    await watched(folder);
    for (const text of [progress(20), '']) await watched(folder, { [PROGRESS]: text }, true);
    await restoreVersion(folder.root, PROGRESS);
    assert.equal(folder.read(PROGRESS), progress(20));
  });

  it('compares a streamed edit with its start, and keeps none of its parts', async () => {
    const folder = new Folder(BANK);
    await watched(folder);
    const start = { text: progress(11), isTyped: true };
    for (const text of [notes('new', 1) + progress(9), notes('new', 2) + progress(8), notes('new', 2)])
      await recordVersions(folder.write({ [PROGRESS]: text }).root, [PROGRESS], { start });
    const texts = (await versionsOf(folder.root, PROGRESS)).map(({ id }) =>
      textOfVersion(folder.root, PROGRESS, id),
    );
    assert.deepEqual(await Promise.all(texts), [notes('new', 2), progress(11), progress(10)]);
    await restoreVersion(folder.root, PROGRESS);
    assert.equal(folder.read(PROGRESS), progress(11));
  });

  it('spares from pruning a second loss, and the last copy of a deleted page', async () => {
    const folder = new Folder(BANK);
    await watched(folder);
    await watched(folder, { [EXTRA]: null }, true);
    for (const text of ['', notes('second', 9), '', 'Later\n']) await watched(folder, { [PROGRESS]: text });
    prune(new Store(folder.root), { entriesOfAKind: 1, bytes: 1 });
    const texts = (await versionsOf(folder.root)).map(({ id, path }) => textOfVersion(folder.root, path, id));
    const kept = await Promise.all(texts);
    for (const text of [BANK[EXTRA], progress(10), notes('second', 9)]) assert.ok(kept.includes(text));
  });

  it('has nothing to record of a file that came and went unseen', async () => {
    const folder = new Folder(BANK);
    await watched(folder);
    const lock = await acquireLock(new Store(folder.root).folder);
    await assert.doesNotReject(recordVersions(folder.root, ['memory-bank/gone.md']));
    lock.release();
  });

  it('stays bounded, and spares the copy behind an open loss', async () => {
    const folder = new Folder(BANK);
    await watched(folder);
    for (let count = 0; count < 110; count++) await watched(folder, { [PROGRESS]: `Attempt ${count}\n` });
    const store = new Store(folder.root);
    assert.equal([...store.newestFirst()].length, 101);
    prune(store, { entriesOfAKind: 1, bytes: 1 });
    assert.equal(fs.readdirSync(store.objects).length, 6);
    await restoreVersion(folder.root, PROGRESS);
    assert.equal(folder.read(PROGRESS), progress(10));
  });

  it('restores only over the text that was shown', async () => {
    const repo = new Repository(BANK).write({ [PROGRESS]: progress(11) });
    const preview = () => restoreVersion(repo.root, PROGRESS, undefined, { dryRun: true });
    const shown = await preview();
    repo.write({ [PROGRESS]: progress(12) });
    await fails(restoreVersion(repo.root, PROGRESS, undefined, { shown }), /has changed since/);
    assert.equal(repo.read(PROGRESS), progress(12));
    await restoreVersion(repo.root, PROGRESS, undefined, { shown: await preview() });
    assert.equal(repo.read(PROGRESS), progress(10));
  });

  it('restores every byte of a deleted file, and undoes that', async () => {
    const bytes = Buffer.from(`\uFEFF${progress(10).replaceAll('\n', '\r\n')}`, 'utf16le');
    const [repo, folder] = [
      new Repository({ ...BANK, [EXTRA]: bytes }),
      new Folder({ ...BANK, [EXTRA]: bytes }),
    ];
    await watched(folder);
    for (const project of [repo, folder]) {
      project.write({ [EXTRA]: null, [PROGRESS]: progress(10) });
      await restoreVersion(project.root, EXTRA);
      assert.deepEqual(fs.readFileSync(project.path(EXTRA)), bytes);
      await undoLast(project.root);
      assert.equal(project.has(EXTRA), false);
      assert.deepEqual(await lossesIn(project), []);
    }
  });

  it('restores into an unsaved buffer, and closes the loss when that is saved', async () => {
    const repo = new Repository(BANK).write({ [PROGRESS]: '' });
    let text = 'Unsaved\n';
    const buffers = {
      textOf: (file: string) => (file === repo.path(PROGRESS) ? text : undefined),
      edit: (_: string, edits: TextEdit[]) => Promise.resolve(void (text = applyEdits(text, edits))),
    };
    await restoreVersion(repo.root, PROGRESS, undefined, { buffers });
    assert.deepEqual([text, repo.read(PROGRESS), (await lossesIn(repo)).length], [progress(10), '', 1]);
    await watched(repo, { [PROGRESS]: text }, true);
    assert.deepEqual(await lossesIn(repo), []);
  });

  it("refuses another file's version, and an option in place of an id", async () => {
    const repo = new Repository(BANK);
    await watched(repo);
    const { id } = (await versionsOf(repo.root)).find(({ path }) => path === EXTRA)!;
    for (const wrong of [id, '--help', ''])
      await fails(restoreVersion(repo.root, PROGRESS, wrong), /has no version/, 'invalid');
    await fails(restoreVersion(repo.root, PROGRESS), /no earlier version/, 'invalid');
  });

  it('is purged of every text, and a kept loss stays closed', async () => {
    const repo = new Repository(BANK);
    await watched(repo, { [PROGRESS]: `${progress(10)}hunter2\n` });
    await watched(repo, { [PROGRESS]: progress(1) });
    await keepLosses(repo.root, [PROGRESS]);
    assert.equal(await purgeHistory(repo.root), 4);
    assert.deepEqual(fs.readdirSync(new Store(repo.root).objects), []);
    assert.deepEqual([await versionsOf(repo.root), await lossesIn(repo)], [[], []]);
  });

  it('does not stop an undo that mends the configuration', async () => {
    const repo = new Repository(BANK);
    await applyPlan(repo.root, planOf(create('.memorybank.json', '{')));
    await undoLast(repo.root);
    assert.equal(repo.has('.memorybank.json'), false);
  });
});
