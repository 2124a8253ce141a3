import assert from 'node:assert/strict';
import { changedFiles } from '../../../src/node/session/changedFiles';
import { Repository } from '../../support/repository';

describe('the files that a session changed', () => {
  const COMMITTED = Date.parse('2025-03-01T12:00:00Z');

  function deletedThenEdited() {
    const project = new Repository();
    project.commit({ 'src/gone.ts': 'a\n', 'src/kept.ts': 'b\n' }, 'Add', '2025-02-01');
    project.commit({ 'src/gone.ts': null }, 'Delete', '2025-03-01');
    return project.write({ 'src/new.ts': 'c\n' }).root;
  }

  it('leave out a deletion committed in the second in which it began', async () => {
    assert.deepEqual(await changedFiles(deletedThenEdited(), COMMITTED + 400), ['src/new.ts']);
  });

  it('include a deletion committed later', async () => {
    assert.deepEqual(await changedFiles(deletedThenEdited(), COMMITTED - 400), ['src/gone.ts', 'src/new.ts']);
  });
});
