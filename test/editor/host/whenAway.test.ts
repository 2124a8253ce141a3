// The editor takes the user for absent after 70 seconds without a key or click, so this file comes last.
import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { ACTIVE, logOf, PROGRESS, trueProject } from '../projects';
import { edit, lostFiles, openFolders, resetWindow, uriOf } from './window';

describe('the loss guard, while nobody is at the editor', () => {
  afterEach(resetWindow);

  it('takes renaming for no loss, and sees an extension delete a page', async () => {
    const project = trueProject().write({ [PROGRESS]: logOf(12) });
    await openFolders(project.root);
    while (vscode.window.state.active)
      await new Promise((resolve) => vscode.window.onDidChangeWindowState(resolve));
    await edit((it) => it.renameFile(uriOf(project, PROGRESS), uriOf(project, 'notes.log')));
    assert.deepEqual(await lostFiles(), []);
    await edit((it) => it.deleteFile(uriOf(project, ACTIVE)));
    assert.deepEqual(await lostFiles(), [ACTIVE]);
  });
});
