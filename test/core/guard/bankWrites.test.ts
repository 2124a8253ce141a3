import assert from 'node:assert/strict';
import { judgeBankWrites } from '../../../src/core/guard/bankWrites';
import { nodeFiles } from '../../../src/node/files/files';
import { ACTIVE } from '../../support/expectations';
import { Folder, lines } from '../../support/repository';

describe('judgeBankWrites', () => {
  it('guards each user block of a page, and no text around them', async () => {
    const page = lines(
      '<!-- USER_BLOCK_START -->\nFirst\n<!-- USER_BLOCK_END -->',
      'Between',
      '<!--USER_BLOCK_START-->\nSecond\n<!--USER_BLOCK_END-->',
      'Notes go below `<!-- USER_BLOCK_START -->`. Last',
    );
    const files = nodeFiles(new Folder({ [ACTIVE]: page }).root);
    const blocked: string[] = [];
    for (const word of ['First', 'Between', 'Second', 'Last']) {
      const write = { path: ACTIVE, content: page.replace(word, 'Other') };
      const rulings = await judgeBankWrites(files, { folders: ['memory-bank'], pages: [ACTIVE] }, [write]);
      if (rulings.length > 0) blocked.push(word);
    }
    assert.deepEqual(blocked, ['First', 'Second']);
  });
});
