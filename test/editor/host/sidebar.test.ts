import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { Folder, lines } from '../../support/repository';
import { eventually } from '../polling';
import { bankIn, CODE, CORE_FILES, TECH, trueProject } from '../projects';
import { click, fileRow, fileRows, labels, openFolders, resetWindow, rows } from './window';

describe('the sidebar', () => {
  afterEach(resetWindow);

  it('opens a file to its sections, and goes to the line of one', async () => {
    await openFolders(trueProject().root);
    const [layout] = await rows(await fileRow('techContext.md'));
    const [details] = await rows(layout);
    assert.deepEqual([layout.label, details.label], ['Layout', 'Details']);
    await click(details);
    await eventually(() => {
      const editor = vscode.window.activeTextEditor;
      assert.equal(editor?.document.lineAt(editor.selection.active).text, '### Details');
    });
  });

  it('offers a missing file in its place, and creates only that', async () => {
    const project = trueProject({ 'memory-bank/systemPatterns.md': null, 'memory-bank/progress.md': null });
    await openFolders(project.root);
    assert.deepEqual(labels(await fileRows()), CORE_FILES);
    await click(await fileRow('systemPatterns.md'));
    assert.equal(project.git('status', '--porcelain'), '?? memory-bank/systemPatterns.md');
    assert.equal((await fileRow('systemPatterns.md')).contextValue, 'file');
  });

  it('follows a bank that is written, edited and removed outside the editor, with no git', async () => {
    const folder = new Folder(CODE);
    await openFolders(folder.root);
    assert.deepEqual(await rows(), []);
    folder.write(bankIn('memory-bank'));
    await eventually(async () => assert.deepEqual(labels(await fileRows()), CORE_FILES));
    folder.write({ [TECH]: lines('# Tech', '', '## From the agent') });
    await eventually(async () =>
      assert.deepEqual(labels(await rows(await fileRow('techContext.md'))), ['From the agent']),
    );
    folder.write({ 'memory-bank': null });
    await eventually(async () =>
      assert.deepEqual(labels(await rows()), ['Text was lost. Restore…', 'Lost text']),
    );
  });

  it('says why a project cannot be checked, and recovers', async () => {
    const project = trueProject({ '.memorybank.json': '{ "language": 7 }' });
    await openFolders(project.root);
    const [failure] = await rows();
    assert.match(String(failure.description), /"language" must be/);
    await click(failure);
    await eventually(() => assert.equal(vscode.window.activeTextEditor?.document.languageId, 'jsonc'));
    project.write({ '.memorybank.json': '{}' });
    await eventually(async () => assert.deepEqual(labels(await fileRows()), CORE_FILES));
  });
});
