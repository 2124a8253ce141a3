import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { textOfVersion, versionsOf } from '../../../src/node/keptVersions';
import type { Folder } from '../../support/repository';
import { logOf, PROGRESS, trueProject } from '../projects';
import {
  ACCEPT,
  answering,
  click,
  fileRow,
  openFolders,
  quickFix,
  resetWindow,
  shownDiff,
  type,
  withPreview,
} from './window';

const run = vscode.commands.executeCommand;

const NOTES = logOf(12);
const STUMP = '# Progress\n';
const TYPED = 'Half a thought\n';

async function keptAsUnsaved({ root }: Folder) {
  const versions = (await versionsOf(root, PROGRESS)).filter(({ title }) => /^Unsaved/.test(title.template));
  return Promise.all(versions.map(({ id }) => textOfVersion(root, PROGRESS, id)));
}

describe('unsaved typing that Restore replaces', () => {
  afterEach(resetWindow);

  const orders = {
    'before the loss': async (project: Folder) => {
      const document = await type(project, PROGRESS, TYPED);
      project.write({ [PROGRESS]: STUMP });
      return document;
    },
    'after the loss': (project: Folder) => type(project.write({ [PROGRESS]: STUMP }), PROGRESS, TYPED),
  };
  for (const [order, typeAndLose] of Object.entries(orders)) {
    it(`is in the history and comes back with undo, typed ${order}`, async () => {
      const project = trueProject().write({ [PROGRESS]: NOTES });
      await openFolders(project.root);
      const document = await typeAndLose(project);
      const typed = document.getText();
      await click(await quickFix(project, PROGRESS, /^Restore/, 0));
      assert.equal(document.getText(), NOTES);
      assert.deepEqual(await keptAsUnsaved(project), [typed]);
      await answering(ACCEPT, run('memoryBank.showHistory', await fileRow('progress.md')));
      assert.deepEqual(await shownDiff(), [typed, NOTES]);
      await withPreview(run('memoryBank.undo'), ACCEPT);
      assert.equal(document.getText(), typed);
    });
  }

  it('comes back when the lost text had other line endings and a byte order mark', async () => {
    const project = trueProject().write({ [PROGRESS]: `\ufeff${NOTES.replaceAll('\n', '\r\n')}` });
    await openFolders(project.root);
    const document = await type(project.write({ [PROGRESS]: STUMP }), PROGRESS, TYPED);
    await click(await quickFix(project, PROGRESS, /^Restore/, 0));
    assert.equal(document.getText(), NOTES);
    await withPreview(run('memoryBank.undo'), ACCEPT);
    assert.equal(document.getText(), STUMP + TYPED);
  });
});
