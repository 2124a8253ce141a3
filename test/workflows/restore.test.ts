import assert from 'node:assert/strict';
import { restoreFile } from '../../src/workflows/restore';
import { logOf, PROGRESS, trueProject } from '../editor/projects';
import { fails } from '../node/support/plans';
import { scriptedUser } from './scriptedUser';

describe('the restore workflow', () => {
  const editedProject = () => trueProject({ [PROGRESS]: logOf(3) }).write({ [PROGRESS]: logOf(4) });

  it('restores only once the user agrees, and does not ask again', async () => {
    const project = editedProject();
    const user = scriptedUser(project, { answers: [false, true] });
    assert.equal(await restoreFile(user, PROGRESS, 'HEAD'), 'declined');
    assert.equal(project.read(PROGRESS), logOf(4));
    await restoreFile(user, PROGRESS, 'HEAD');
    await restoreFile(user, PROGRESS, 'HEAD');
    assert.equal(project.read(PROGRESS), logOf(3));
  });

  it('replaces no text that the preview did not show', async () => {
    const project = editedProject();
    const user = scriptedUser(project, { answers: [() => Boolean(project.write({ [PROGRESS]: logOf(5) }))] });
    await fails(restoreFile(user, PROGRESS, 'HEAD'), /has changed since/);
    assert.equal(project.read(PROGRESS), logOf(5));
  });
});
