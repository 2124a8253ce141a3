import assert from 'node:assert/strict';
import { spawnMb } from '../../support/cli';
import { contentsOf, type Repository } from '../../support/repository';
import { logOf, PROGRESS, trueProject } from '../projects';
import { Workbench } from './workbench';

describe('a change that is made while a preview is open', () => {
  let project: Repository;
  const editor = new Workbench(() => (project = trueProject({ [PROGRESS]: logOf(3) })));

  async function expectRefusal(question: RegExp, meanwhile: () => void, reason: string) {
    await editor.question(question).waitFor();
    meanwhile();
    const before = contentsOf(project);
    await editor.acceptDefault(question);
    await editor.toast(reason).waitFor();
    assert.deepEqual(contentsOf(project), before);
    await editor.clearToasts();
  }

  it('stops Undo, which would take back another change than it showed', async () => {
    assert.equal(spawnMb(project.root, 'rules', '--no-skills').status, 0);
    await editor.row(/^progress\.md/).waitFor();
    await editor.more('Undo Last Change');
    await expectRefusal(
      /Undo as shown/,
      () => assert.equal(spawnMb(project.root, 'handoff', 'Halfway through the lid.').status, 0),
      'is no longer the last one, so nothing was undone',
    );
    assert.ok(project.has('handoff.md') && project.has('.clinerules/memory-bank.md'));
  });

  it('stops Restore, which would replace text that it did not show', async () => {
    project.write({ [PROGRESS]: logOf(4) });
    await editor.more('Restore a File');
    await editor.question('Which file?').waitFor();
    await editor.pick(PROGRESS).click();
    await editor.acceptDefault(/Which version/);
    await expectRefusal(
      /Restore as shown/,
      () => project.write({ [PROGRESS]: logOf(5) }),
      'progress.md has changed since it was read',
    );
  });
});
