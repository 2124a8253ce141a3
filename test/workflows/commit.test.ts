import assert from 'node:assert/strict';
import { commit } from '../../src/workflows/commit';
import { logOf, PROGRESS, trueProject } from '../editor/projects';
import { fails } from '../node/support/plans';
import { scriptedUser } from './scriptedUser';

describe('the commit workflow', () => {
  it('commits nothing that changed while the question was open', async () => {
    const project = trueProject().write({ [PROGRESS]: logOf(3) });
    const meanwhile = async () => Boolean(project.write({ [PROGRESS]: logOf(4) }));
    await fails(commit(scriptedUser(project), meanwhile), /has changed since it was checked/);
    assert.equal(project.git('rev-list', '--count', 'HEAD'), '1');
  });
});
