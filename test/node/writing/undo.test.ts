import assert from 'node:assert/strict';
import fs from 'node:fs';
import fc from 'fast-check';
import { inEnglish } from '../../../src/core/base/message';
import type { FileChange } from '../../../src/core/changes/plan';
import { nodeFiles } from '../../../src/node/files/files';
import { Store } from '../../../src/node/store/store';
import { undoLast } from '../../../src/node/writing/undo';
import { applyPlan } from '../../../src/node/writing/writer';
import { runs } from '../../support/properties';
import { Folder } from '../../support/repository';
import {
  append,
  buffersOf,
  contentsOf,
  create,
  ENCODINGS,
  fails,
  itOnPosix,
  planOf,
  remove,
  replace,
} from '../support/plans';

describe('undoLast', () => {
  it('restores every byte, one plan at a time, whatever the plans', async () => {
    const text = fc.string({ unit: fc.constantFrom('a', ' ', '\n', '\r\n', '\r', '語', '🙂', 'e\u0301') });
    const path = fc.constantFrom('a.md', 'b c.md', 'docs/語.md', 'docs/deep/d.md', 'new/e.md');
    const bytes = fc
      .tuple(text, fc.constantFrom(...Object.values(ENCODINGS)))
      .map(([t, encode]) => encode(t));
    const wish = fc.record({ path, text, at: fc.nat(), length: fc.nat(5), deletes: fc.boolean() });
    const wishes = fc.uniqueArray(wish, { selector: (each) => each.path, minLength: 1 });
    const property = fc.asyncProperty(
      fc.dictionary(path, bytes),
      fc.array(wishes, { minLength: 1, maxLength: 3 }),
      async (files, plans) => {
        const { root } = new Folder(files);
        const states = [];
        for (const plan of plans) {
          const changes: FileChange[] = [];
          for (const { path, text, at, length, deletes } of plan) {
            const found = await nodeFiles(root).read(path);
            if (found.kind !== 'text') changes.push(create(path, text));
            else if (deletes) changes.push(remove(path, found.text));
            else {
              const start = at % (found.text.length + 1);
              const edit = { start, end: Math.min(start + length, found.text.length), text: `#${at}${text}` };
              changes.push({ kind: 'edit', path, expected: found.text, edits: [edit] });
            }
          }
          states.push(contentsOf(root));
          await applyPlan(root, planOf(...changes));
        }
        for (const state of states.reverse()) {
          await undoLast(root);
          assert.deepEqual(contentsOf(root), state);
        }
        assert.equal(await undoLast(root), undefined);
      },
    );
    await fc.assert(property, runs(20, 60));
  });

  itOnPosix('brings back a deleted link and the mode of a deleted file', async () => {
    const folder = new Folder({ 'a.md': 'a', 'run.sh': 'b' });
    fs.symlinkSync('a.md', folder.path('link.md'));
    fs.chmodSync(folder.path('run.sh'), 0o750);
    const before = contentsOf(folder.root);
    await applyPlan(folder.root, planOf(remove('link.md', 'a'), remove('run.sh', 'b')));
    assert.deepEqual(fs.readdirSync(folder.root), ['a.md']);
    await undoLast(folder.root);
    assert.deepEqual(contentsOf(folder.root), before);
  });

  it('removes only the folders that the plan created and that are empty', async () => {
    const folder = new Folder();
    fs.mkdirSync(folder.path('mine'));
    await applyPlan(folder.root, planOf(create('mine/x/a.md', 'a'), create('ours/b.md', 'b')));
    folder.write({ 'ours/later.md': 'c' });
    await undoLast(folder.root);
    assert.deepEqual(Object.keys(contentsOf(folder.root)), ['mine', 'ours', 'ours/later.md']);
  });

  it('removes a root that the plan created', async () => {
    const folder = new Folder();
    const root = folder.path('Cline/Rules');
    await applyPlan(root, planOf(create('a.md', 'a')), { git: false });
    assert.equal(folder.read('Cline/Rules/a.md'), 'a');
    await undoLast(root, { git: false });
    assert.deepEqual(contentsOf(folder.root), {});
  });

  for (const file of ['created.md', 'edited.md', 'deleted.md']) {
    it(`refuses altogether once ${file} has changed`, async () => {
      const folder = new Folder({ 'edited.md': 'a', 'deleted.md': 'b' });
      await applyPlan(
        folder.root,
        planOf(create('created.md', 'c'), append('edited.md', 'a', '!'), remove('deleted.md', 'b')),
      );
      const before = contentsOf(folder.write({ [file]: 'later work' }).root);
      await fails(undoLast(folder.root), new RegExp(`${file} has changed since`));
      assert.deepEqual(contentsOf(folder.root), before);
    });
  }

  it('goes no further back when the user has already reverted the files', async () => {
    const folder = new Folder();
    await applyPlan(folder.root, planOf(create('a.md', 'a')));
    await applyPlan(folder.root, planOf(append('a.md', 'a', '!')));
    const plan = await undoLast(folder.write({ 'a.md': 'a' }).root);
    assert.match(inEnglish(plan!.notes[0]), /already as they were/);
    assert.equal(folder.read('a.md'), 'a');
  });

  it('takes back only the change that was shown', async () => {
    const folder = new Folder();
    await applyPlan(folder.root, planOf(create('a.md', 'a')));
    const expected = (await undoLast(folder.root, { dryRun: true }))!.entry;
    await applyPlan(folder.root, planOf(create('b.md', 'b')));
    await fails(undoLast(folder.root, { expected }), /no longer the last/);
    assert.deepEqual([folder.has('a.md'), folder.has('b.md')], [true, true]);
    await undoLast(folder.root);
    await undoLast(folder.root, { expected });
    assert.equal(folder.has('a.md'), false);
    await fails(undoLast(folder.root, { expected }), /no longer the last/);
  });

  it('writes nothing from a damaged snapshot or journal entry', async () => {
    const folder = new Folder({ 'a.md': 'a' });
    await applyPlan(folder.root, planOf(append('a.md', 'a', '!')));
    const store = new Store(folder.root);
    const [{ operation }] = store.newestFirst();
    fs.writeFileSync(`${store.objects}/${operation!.files[0].before}`, 'rot');
    await fails(undoLast(folder.root), /missing or damaged/, 'invalid');
    fs.writeFileSync(store.entryFile(1), '{"kind":');
    await fails(undoLast(folder.root), /00000001\.json is damaged/, 'invalid');
    assert.equal(folder.read('a.md'), 'a!');
  });

  describe('after an edit to unsaved text', () => {
    async function edited() {
      const folder = new Folder({ 'a.md': '\ufeffsaved' });
      const texts = new Map([[folder.path('a.md'), 'typed']]);
      const buffers = buffersOf(texts);
      await applyPlan(folder.root, planOf(append('a.md', 'typed', '!'), create('b.md', 'b')), { buffers });
      return { folder, texts, buffers };
    }

    it('edits the buffer back', async () => {
      const { folder, texts, buffers } = await edited();
      await undoLast(folder.root, { buffers });
      assert.deepEqual([...texts.values(), folder.read('a.md')], ['typed', '\ufeffsaved']);
    });

    it('restores the typed text once the buffer is saved', async () => {
      const { folder } = await edited();
      await undoLast(folder.write({ 'a.md': '\ufefftyped!' }).root);
      assert.equal(folder.read('a.md'), '\ufefftyped');
    });

    it('edits it back when the editor has evened out the line endings', async () => {
      const folder = new Folder({ 'a.md': 'saved\n' });
      const texts = new Map([[folder.path('a.md'), 'typed\n']]);
      const buffers = buffersOf(texts);
      await applyPlan(folder.root, planOf(append('a.md', 'typed\n', 'more\r\n')), { buffers });
      texts.set(folder.path('a.md'), 'typed\nmore\n');
      await undoLast(folder.root, { buffers });
      assert.deepEqual([...texts.values()], ['typed\n']);
    });

    it('takes no text off the disk that only a buffer would then hold', async () => {
      const folder = new Folder({ 'a.md': 'old new' });
      await applyPlan(folder.root, planOf(replace('a.md', 'old new', 'old ', ''), create('b.md', 'old')));
      for (const unsaved of ['new', 'old new']) {
        const buffers = buffersOf(new Map([[folder.path('a.md'), unsaved]]));
        await fails(undoLast(folder.root, { buffers }), /a\.md has unsaved changes/);
      }
      assert.equal(folder.read('b.md'), 'old');
    });

    it('leaves it to the editor to know that the buffer was discarded', async () => {
      const { folder, texts, buffers } = await edited();
      texts.clear();
      await fails(undoLast(folder.root), /was not saved/);
      await undoLast(folder.root, { buffers });
      assert.deepEqual([folder.read('a.md'), folder.has('b.md')], ['\ufeffsaved', false]);
    });
  });
});
