import assert from 'node:assert/strict';
import { readingOnce } from '../../../src/core/project/readingOnce';
import { nodeFiles } from '../../../src/node/files/files';
import { Folder } from '../../support/repository';

describe('reading files once', () => {
  it('keeps the first few megabytes, and reads further files anew', async () => {
    const names = Array.from({ length: 20 }, (_, at) => `${at}.txt`);
    const filledWith = (text: string) => Object.fromEntries(names.map((name) => [name, text]));
    const before = 'a line of text\n'.repeat(30_000);
    const folder = new Folder(filledWith(before));
    const files = readingOnce(nodeFiles(folder.root));
    for (const name of names) await files.read(name);
    folder.write(filledWith('after'));
    assert.deepEqual(await files.read('0.txt'), { kind: 'text', text: before });
    assert.deepEqual(await files.read('19.txt'), { kind: 'text', text: 'after' });
  });
});
