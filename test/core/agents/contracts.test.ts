import assert from 'node:assert/strict';
import { CONTRACT_FILE } from '../../../src/core/agents/contract/contract';
import { planContract } from '../../../src/core/agents/contract/contracts';
import { textAfter } from '../../../src/core/changes/plan';
import { openProject } from '../../../src/node/project';
import { Folder } from '../../support/repository';

describe('planContract', () => {
  it('keeps what the user added when the same task gets another scope, or more time', async () => {
    const scope = [{ file: 'a.ts', op: 'create', why: 'The client' }];
    for (const until of ['2030-01-01T00:00:00Z', '2020-01-01T00:00:00Z']) {
      const contract = { task: 'Retry', status: 'active', expires_at: until, scope, notes: 'Ask Ann' };
      const { root } = new Folder({ [CONTRACT_FILE]: JSON.stringify(contract) });
      const project = openProject(root, { git: false });
      const { changes } = await planContract(project, 'Retry', ['a.ts', 'b.ts'], Date.parse('2026-01-01'));
      const after = JSON.parse(textAfter(changes[0])!);
      assert.deepEqual(
        [after.notes, after.scope, after.expires_at],
        ['Ask Ann', [...scope, { file: 'b.ts', op: 'create' }], '2026-01-01T08:00:00Z'],
      );
    }
  });
});
