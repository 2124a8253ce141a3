import assert from 'node:assert/strict';
import { compact, condense } from '../../src/workflows/compact';
import { logOf, PROGRESS, trueProject } from '../editor/projects';
import { fails } from '../node/support/plans';
import { scriptedUser } from './scriptedUser';

describe('the compact workflow', () => {
  it('leaves the entries when that is the answer', async () => {
    const project = trueProject({ [PROGRESS]: logOf(60) });
    assert.equal((await compact(scriptedUser(project, { answers: [false] }), 800)).result, 'declined');
    assert.equal(project.git('status', '--porcelain'), '');
  });

  it('archives nothing when the page changes while the question is open', async () => {
    const project = trueProject({ [PROGRESS]: logOf(60) });
    const meanwhile = () => Boolean(project.write({ [PROGRESS]: logOf(61) }));
    await fails(compact(scriptedUser(project, { answers: [meanwhile] }), 800), /has changed since/);
    assert.deepEqual([project.read(PROGRESS), project.has('memory-bank/archive')], [logOf(61), false]);
  });

  it('does not ask about a plan that the writer would refuse', async () => {
    const project = trueProject({ [PROGRESS]: logOf(60), '.gitignore': 'archive/\n' });
    await fails(compact(scriptedUser(project), 800), /would drop out of the repository/);
  });

  for (const agrees of [true, false]) {
    it(`${agrees ? 'records' : 'does not record'} the provenance that the agent left out`, async () => {
      const header = '---\ncompaction_generation: 0\nlineage: []\n---\n';
      const project = trueProject({ [PROGRESS]: header + logOf(20) });
      const agent = () => project.write({ [PROGRESS]: header + logOf(15) });
      const outcome = await condense(scriptedUser(project, { agent, answers: [agrees] }));
      assert.ok(outcome && outcome.tokensAfter < outcome.tokensBefore);
      assert.match(project.read(PROGRESS), agrees ? /generation: 1/ : /generation: 0/);
    });
  }
});
