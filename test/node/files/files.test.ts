import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { inEnglish } from '../../../src/core/base/message';
import type { FileContent } from '../../../src/core/base/ports';
import { nodeFiles } from '../../../src/node/files/files';
import { Folder } from '../../support/repository';
import { during, intercept, systemError } from '../support/faults';
import { buffersOf, ENCODINGS, itOnPosix } from '../support/plans';

const reasonOf = (content: FileContent) =>
  content.kind === 'unreadable' ? inEnglish(content.reason) : content.kind;
const read = (bytes: string | Buffer) => nodeFiles(new Folder({ 'a.md': bytes }).root).read('a.md');

describe('nodeFiles', () => {
  for (const [name, encode] of Object.entries(ENCODINGS)) {
    it(`reads ${name} with its line endings and without a mark`, async () => {
      const text = '# 概要 🙂\r\nnext\n';
      const encoding = /16/.test(name) ? { isUtf16: true } : {};
      assert.deepEqual(await read(encode(text)), { kind: 'text', text, ...encoding });
    });
  }

  it('names the cause and the cure for other encodings', async () => {
    const [shiftJis, gbk] = ['93fa967b8cea', 'd6d0cec4'].map((hex) => Buffer.from(hex, 'hex'));
    assert.match(reasonOf(await read(shiftJis)), /Shift_JIS.*Save it as UTF-8/);
    assert.match(reasonOf(await read(gbk)), /GBK.*Save it as UTF-8/);
    assert.match(reasonOf(await read(Buffer.from('notes', 'utf16le'))), /UTF-16 without a byte order mark/);
  });

  it('reads from nothing up to 1 MB', async () => {
    assert.deepEqual(await read(''), { kind: 'text', text: '' });
    assert.equal((await read('x'.repeat(2 ** 20))).kind, 'text');
    assert.match(reasonOf(await read('x'.repeat(2 ** 20 + 1))), /limit of 1 MB/);
  });

  it('tells a missing file from one that the system will not read', async () => {
    const files = nodeFiles(new Folder({ 'a.md': 'a' }).root);
    for (const path of ['b.md', 'a.md/b', 'a\0', 'x'.repeat(5000)]) {
      assert.deepEqual(await files.read(path), { kind: 'missing' });
      assert.deepEqual(await files.list(path), []);
    }
    const denied = intercept(['readFileSync'], () => {
      throw systemError('EACCES');
    });
    assert.match(reasonOf(await during(denied, () => files.read('a.md'))), /EACCES/);
  });

  it('finds decomposed names by their composed spelling, and the reverse', async () => {
    const files = nodeFiles(new Folder({ ['ガイド/café.md'.normalize('NFD')]: 'a', 'é.md': 'b' }).root);
    assert.deepEqual(await files.read('ガイド/café.md'), { kind: 'text', text: 'a' });
    assert.equal(await files.kindOf('ガイド'), 'folder');
    assert.equal(await files.kindOf('é.md'.normalize('NFD')), 'file');
  });

  it('prefers unsaved text', async () => {
    const folder = new Folder({ 'a.md': 'saved' });
    const files = nodeFiles(folder.root, buffersOf(new Map([[folder.path('a.md'), 'typed']])));
    assert.deepEqual(await files.read('a.md'), { kind: 'text', text: 'typed' });
  });

  itOnPosix('does not open a FIFO', async () => {
    const folder = new Folder();
    execFileSync('mkfifo', [folder.path('pipe.md')]);
    const files = nodeFiles(folder.root);
    assert.match(reasonOf(await files.read('pipe.md')), /not a regular file/);
    assert.deepEqual(await files.list(''), []);
  });

  describe('reads nothing outside the project', () => {
    const nested = () => new Folder({ 'app/docs/a.md': 'in', 'app-private/key.md': 'out' });

    it('through .. or an absolute path', async () => {
      const folder = nested();
      const files = nodeFiles(folder.path('app'));
      for (const path of [
        '../app-private/key.md',
        '..\\app-private\\key.md',
        folder.path('app-private/key.md'),
      ]) {
        assert.deepEqual(await files.read(path), { kind: 'missing' });
      }
      assert.deepEqual(await files.list('docs/../..'), []);
      assert.equal(await files.kindOf('docs/../docs/a.md'), 'file');
    });

    itOnPosix('through links, while links inside it work and loops do no harm', async () => {
      const folder = nested();
      const links = { out: '../app-private', 'key.md': 'out/key.md', notes: 'docs', loop: 'loop' };
      for (const [name, target] of Object.entries(links)) fs.symlinkSync(target, folder.path(`app/${name}`));
      fs.symlinkSync('app', folder.path('shortcut'));
      const files = nodeFiles(folder.path('shortcut'));
      assert.match(reasonOf(await files.read('key.md')), /outside the project/);
      assert.match(reasonOf(await files.read('out/key.md')), /outside the project/);
      assert.deepEqual(await files.list('out'), []);
      assert.deepEqual(await files.read('loop'), { kind: 'missing' });
      assert.deepEqual(await files.read('notes/a.md'), { kind: 'text', text: 'in' });
      assert.deepEqual(await files.list(''), [
        { name: 'docs', kind: 'folder', link: false },
        { name: 'notes', kind: 'folder', link: true },
      ]);
    });
  });
});
