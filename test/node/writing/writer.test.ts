import assert from 'node:assert/strict';
import fs from 'node:fs';
import { Store } from '../../../src/node/store/store';
import { undoLast } from '../../../src/node/writing/undo';
import { applyPlan } from '../../../src/node/writing/writer';
import { Folder, Repository } from '../../support/repository';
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

describe('applyPlan', () => {
  it('creates, edits and deletes, and shows nothing else in git status', async () => {
    const repo = new Repository({ 'a.md': 'a', 'b.md': 'b' });
    await applyPlan(
      repo.root,
      planOf(remove('b.md', 'b'), append('a.md', 'a', '!'), create('x/y/c.md', 'c')),
    );
    assert.deepEqual([repo.read('a.md'), repo.read('x/y/c.md')], ['a!', 'c']);
    assert.equal(repo.git('status', '--porcelain', '-uall', '--ignored'), 'M a.md\n D b.md\n?? x/y/c.md');
  });

  describe('keeps everything outside the edit', () => {
    for (const [name, encode] of Object.entries(ENCODINGS)) {
      it(`${name} and mixed line endings`, async () => {
        const text = '日本\r\nold\n🙂\rend';
        const folder = new Folder({ 'a.md': encode(text) });
        await applyPlan(folder.root, planOf(replace('a.md', text, 'old', '新')));
        assert.deepEqual(fs.readFileSync(folder.path('a.md')), encode('日本\r\n新\n🙂\rend'));
      });
    }

    it('a decomposed name', async () => {
      const folder = new Folder({ ['é.md'.normalize('NFD')]: 'a' });
      await applyPlan(folder.root, planOf(append('é.md', 'a', '!')));
      await fails(applyPlan(folder.root, planOf(create('é.md', 'b'))), /already exists/);
      assert.deepEqual(
        fs.readdirSync(folder.root).map((name) => folder.read(name)),
        ['a!'],
      );
    });

    it('keeps the very file, and with it the access control list and attributes', async () => {
      for (const folder of [new Repository({ 'a.md': 'old' }), new Folder({ 'a.md': 'old' })]) {
        const identity = () => fs.statSync(folder.path('a.md'), { bigint: true }).ino;
        const before = identity();
        await applyPlan(folder.root, planOf(append('a.md', 'old', ' and new')));
        assert.deepEqual([folder.read('a.md'), identity()], ['old and new', before]);
        assert.equal(fs.statSync(folder.path('a.md')).nlink, 1);
      }
    });

    itOnPosix('mode and owner', async () => {
      const repo = new Repository({ 'a.md': 'a' });
      fs.chmodSync(repo.path('a.md'), 0o764);
      if (process.getuid?.() === 0) fs.chownSync(repo.path('a.md'), 1234, 5678);
      const facts = () => (({ mode, uid, gid }) => [mode, uid, gid])(fs.statSync(repo.path('a.md')));
      const before = facts();
      await applyPlan(repo.root, planOf(append('a.md', 'a', '!')));
      assert.deepEqual(facts(), before);
    });

    itOnPosix('symbolic and hard links, taking the same edit once', async () => {
      const folder = new Folder({ 'AGENTS.md': 'a', 'one.md': 'long' });
      fs.symlinkSync('AGENTS.md', folder.path('CLAUDE.md'));
      fs.linkSync(folder.path('one.md'), folder.path('two.md'));
      const twice = (a: string, b: string) => [append('CLAUDE.md', 'a', a), append('AGENTS.md', 'a', b)];
      await fails(applyPlan(folder.root, planOf(...twice('!', '?'))), /are one file/);
      const shorten = ['one.md', 'two.md'].map((name) => replace(name, 'long', 'ng', ''));
      await applyPlan(folder.root, planOf(...twice('!', '!'), ...shorten));
      assert.equal(fs.readlinkSync(folder.path('CLAUDE.md')), 'AGENTS.md');
      assert.deepEqual([folder.read('AGENTS.md'), folder.read('two.md')], ['a!', 'lo']);
      assert.equal(fs.statSync(folder.path('one.md')).nlink, 2);
    });
  });

  describe('refuses the whole plan', () => {
    const refused = async (
      folder: Folder,
      change: ReturnType<typeof create>,
      reason: RegExp,
      root = folder.root,
    ) => {
      const before = contentsOf(folder.root);
      await fails(applyPlan(root, planOf(create('new/first.md', 'x'), change)), reason);
      assert.deepEqual(contentsOf(folder.root), before);
    };

    it('when a file is not as expected', async () => {
      const folder = new Folder({ 'a.md': 'mine', 'legacy.md': Buffer.from([0x93]) });
      await refused(folder, append('a.md', 'old', '!'), /a\.md has changed/);
      await refused(folder, remove('a.md', 'old'), /a\.md has changed/);
      await refused(folder, append('gone.md', '', '!'), /gone\.md has changed/);
      await refused(folder, append('legacy.md', '\ufffd', '!'), /legacy\.md/);
      await refused(folder, create('a.md', 'ours'), /never overwritten/);
      await refused(folder, create('a.md/b.md', 'ours'), /a\.md is not a folder/);
      assert.equal(await undoLast(folder.root), undefined);
    });

    it('for a read-only file, even as root', async () => {
      const folder = new Folder({ 'a.md': 'a' });
      fs.chmodSync(folder.path('a.md'), 0o444);
      await refused(folder, append('a.md', 'a', '!'), /a\.md is read-only/);
      await refused(folder, remove('a.md', 'a'), /a\.md is read-only/);
    });

    itOnPosix('for a read-only folder, even as root', async () => {
      const folder = new Folder();
      fs.mkdirSync(folder.path('docs'), 0o555);
      await refused(folder, create('docs/deep/a.md', 'a'), /read-only folder/);
    });

    it("for git's own files, under any name", async () => {
      const repo = new Repository();
      for (const path of ['.git/hooks/note', '.GIT/note', 'sub/.git', 'git~1/note']) {
        await refused(repo, create(path, 'x'), /git's own files/);
      }
      repo.git('init', '-q', '--separate-git-dir', 'meta');
      await fails(applyPlan(repo.root, planOf(create('meta/note', 'x'))), /git's own files/);
    });

    it('for a path that leaves the project', async () => {
      const folder = new Folder({ 'app/a.md': 'a' });
      for (const path of ['../b.md', folder.path('b.md')]) {
        await refused(folder, create(path, 'x'), /outside the project/, folder.path('app'));
      }
    });

    itOnPosix('for a link that leaves the project, enters .git or leads nowhere', async () => {
      const folder = new Folder({ 'app/.git/config': '', 'other/a.md': 'a' });
      const links = {
        out: '../other',
        'a.md': 'out/a.md',
        meta: '.git',
        dangling: '../other/new',
        loop: 'loop',
      };
      for (const [name, target] of Object.entries(links)) fs.symlinkSync(target, folder.path(`app/${name}`));
      const root = folder.path('app');
      await refused(folder, create('out/deep/b.md', 'x'), /outside the project/, root);
      await refused(folder, append('a.md', 'a', '!'), /outside the project/, root);
      await refused(folder, create('meta/note', 'x'), /git's own files/, root);
      await refused(folder, create('dangling', 'x'), /leads nowhere/, root);
      await refused(folder, create('dangling/b.md', 'x'), /not a folder/, root);
      await refused(folder, create('loop', 'x'), /leads nowhere/, root);
    });
  });

  describe('changes nothing a second time', () => {
    it('since a plan without effect touches neither files nor store', async () => {
      const repo = new Repository({ 'a.md': 'a' });
      await applyPlan(repo.path('absent'), planOf());
      await applyPlan(repo.root, planOf(replace('a.md', 'a', 'a', 'a')));
      assert.equal(repo.has('absent'), false);
      assert.equal(fs.existsSync(new Store(repo.root).folder), false);
    });

    it('since a plan that was applied no longer fits', async () => {
      const folder = new Folder({ 'a.md': 'a' });
      const plan = planOf(append('a.md', 'a', '!'));
      await applyPlan(folder.root, plan);
      await fails(applyPlan(folder.root, plan), /has changed/);
      assert.equal(folder.read('a.md'), 'a!');
    });
  });

  describe('with unsaved text', () => {
    const typing = () => {
      const folder = new Folder({ 'a.md': 'saved' });
      const texts = new Map([[folder.path('a.md'), 'typed']]);
      return { folder, texts, buffers: buffersOf(texts) };
    };

    it('edits the buffer and not the file under it', async () => {
      const { folder, texts, buffers } = typing();
      await applyPlan(folder.root, planOf(append('a.md', 'typed', '!')), { buffers });
      assert.deepEqual([texts.get(folder.path('a.md')), folder.read('a.md')], ['typed!', 'saved']);
    });

    it('refuses a plan made against the file, and a deletion', async () => {
      const { folder, buffers } = typing();
      await fails(applyPlan(folder.root, planOf(append('a.md', 'saved', '!')), { buffers }), /has changed/);
      await fails(applyPlan(folder.root, planOf(remove('a.md', 'typed')), { buffers }), /unsaved changes/);
    });

    it('moves text out of the buffer, but none into it, where discarding would lose it', async () => {
      const { folder, texts, buffers } = typing();
      folder.write({ 'b.md': 'old\nnew\n' });
      const leaving = replace('b.md', 'old\nnew\n', 'old\n', '');
      const reworded = { ...append('a.md', 'typed', '\nolder'), movedFrom: ['b.md'] };
      for (const arriving of [append('a.md', 'typed', '\nold'), reworded])
        await fails(applyPlan(folder.root, planOf(leaving, arriving), { buffers }), /a\.md has unsaved/);
      assert.deepEqual([...texts.values(), folder.read('b.md')], ['typed', 'old\nnew\n']);
      const outward = planOf(replace('a.md', 'typed', 'typed', ''), append('b.md', 'old\nnew\n', 'typed'));
      await applyPlan(folder.root, outward, { buffers });
      assert.deepEqual([...texts.values(), folder.read('b.md')], ['', 'old\nnew\ntyped']);
    });

    it('takes the rest back when the editor declines', async () => {
      const { folder, buffers } = typing();
      buffers.edit = () => Promise.reject(new Error('No'));
      const plan = planOf(create('x/b.md', 'b'), append('a.md', 'typed', '!'));
      await fails(applyPlan(folder.root, plan, { buffers }), /editor did not accept/);
      assert.equal(folder.has('x'), false);
    });
  });
});
