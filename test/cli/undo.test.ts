import assert from 'node:assert/strict';
import { applyPlan } from '../../src/node/writing/writer';
import { append, create, planOf } from '../node/support/plans';
import { runChild } from '../node/support/processes';
import { lines, Repository } from '../support/repository';

describe('mb undo', () => {
  it('previews, then walks back one change a call, from any subfolder', async () => {
    const repo = new Repository({ 'src/a.md': 'a\n' });
    await applyPlan(repo.root, planOf(create('bank/b.md', 'b\n')));
    await applyPlan(repo.root, planOf(append('src/a.md', 'a\n', 'more\n')));
    const undo = (...flags: string[]) => runChild(['undo', ...flags], repo.path('src')).stdout;
    assert.match(undo('--dry-run'), /^-more$/m);
    assert.equal(repo.read('src/a.md'), 'a\nmore\n');
    assert.equal(undo(), lines('Undo: Test', 'Updated src/a.md'));
    assert.equal(undo('--yes'), lines('Undo: Test', 'Deleted bank/b.md'));
    assert.equal(undo(), lines('Nothing to undo.'));
    assert.equal(repo.git('status', '--porcelain'), '');
  });
});
