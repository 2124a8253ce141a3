import assert from 'node:assert/strict';
import { applyPlan } from '../../src/node/writing/writer';
import { undo } from '../../src/workflows/undo';
import { create, fails, planOf } from '../node/support/plans';
import { Repository } from '../support/repository';
import { scriptedUser } from './scriptedUser';

describe('the undo workflow', () => {
  let project: Repository;
  const write = (file: string) => applyPlan(project.root, planOf(create(file, 'text\n')));
  beforeEach(() => ((project = new Repository()), write('a.md')));

  it('takes the change back only once the user agrees', async () => {
    const user = scriptedUser(project, { answers: [false, true] });
    assert.equal(await undo(user), 'declined');
    assert.ok(project.has('a.md'));
    await undo(user);
    assert.ok(!project.has('a.md'));
    assert.equal(await undo(user), undefined);
  });

  it('refuses when another change is made while the question is open', async () => {
    const ask = async () => (await write('b.md'), true);
    await fails(undo({ ...scriptedUser(project), ask }), /no longer the last one/);
    assert.ok(project.has('a.md') && project.has('b.md'));
  });

  it('passes a change whose files are already as before, without a question', async () => {
    project.write({ 'a.md': null });
    const user = scriptedUser(project);
    assert.ok(await undo(user));
    assert.equal(await undo(user), undefined);
  });
});
