import assert from 'node:assert/strict';
import fs from 'node:fs';
import { CONTRACT_FILE } from '../../src/core/agents/contract/contract';
import { startContract } from '../../src/workflows/contract';
import { trueProject } from '../editor/projects';
import { fails, itOnPosix } from '../node/support/plans';
import { Folder } from '../support/repository';
import { scriptedUser } from './scriptedUser';

describe('the contract workflow', () => {
  it('refuses a file outside the project', async () => {
    const project = trueProject();
    await fails(startContract(scriptedUser(project), 'Retry', ['src/', '../a.ts']), /outside/, 'invalid');
    assert.ok(!project.has(CONTRACT_FILE));
  });

  itOnPosix('takes names from the root of a project that was opened through a link', async () => {
    const [project, root] = [trueProject(), new Folder().path('link')];
    fs.symlinkSync(project.root, root);
    await startContract({ ...scriptedUser(project), root }, 'Retry', ['src', 'test/*.ts']);
    const { scope } = JSON.parse(project.read(CONTRACT_FILE));
    assert.deepEqual([scope[0].file, scope[1].file], ['src/', 'test/*.ts']);
  });
});
