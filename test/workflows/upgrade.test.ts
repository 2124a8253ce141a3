import assert from 'node:assert/strict';
import { SHIM } from '../../src/core/agents/pmb';
import { upgrade } from '../../src/workflows/upgrade';
import { outdatedProject, RULE } from './outdatedProject';
import { scriptedUser } from './scriptedUser';

describe('the upgrade workflow', () => {
  for (const [retires, upgrades] of [
    [true, false],
    [false, true],
  ]) {
    it(`${retires ? 'retires the old hook' : 'upgrades'} though the other is declined`, async () => {
      const project = (await outdatedProject()).write({ [SHIM]: 'pre-push-check\n' });
      await upgrade(scriptedUser(project, { answers: [retires, upgrades] }), { asksFirst: true });
      assert.deepEqual([!project.has(SHIM), project.read(RULE).includes('Welsh')], [retires, upgrades]);
    });
  }
});
