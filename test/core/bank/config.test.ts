import assert from 'node:assert/strict';
import { configOf } from '../../../src/core/bank/config';
import { openProject } from '../../../src/node/project';
import { Folder } from '../../support/repository';

const configIn = (text: string) => configOf(openProject(new Folder({ '.memorybank.json': text }).root));

describe('the configuration', () => {
  it('takes comments, a BOM, no content and keys of later versions', async () => {
    assert.equal(
      (await configIn('\uFEFF// ours\r\n{ "version": 1, "language": "ja", "later": true }')).language,
      'ja',
    );
    assert.deepEqual(await configIn(''), {
      folder: undefined,
      ...(await configOf(openProject(new Folder().root))),
    });
  });

  for (const [text, complaint] of [
    ['{\n"folder": }', /not valid JSON at line 2/],
    ['[]', /must hold an object/],
    ['{ "version": 2 }', /Update Memory Bank Keeper/],
    ['{ "folder": "../other" }', /inside the project/],
    ['{ "folder": "C:\\\\bank" }', /inside the project/],
    ['{ "language": "xx" }', /"language" must be/],
    ['{ "behindAfterCommits": 0 }', /above 0/],
    ['{ "rules": { "secret": false } }', /each entry of "rules"/],
  ] as const) {
    it(`refuses ${JSON.stringify(text)}`, () => assert.rejects(configIn(text), complaint));
  }
});
