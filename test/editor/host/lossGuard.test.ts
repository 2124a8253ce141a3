import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { inEnglish } from '../../../src/core/base/message';
import { textOfVersion, versionsOf } from '../../../src/node/losses/keptVersions';
import { contentsOf, type Folder } from '../../support/repository';
import { eventually } from '../polling';
import { CORE_FILES, logOf, PROGRESS, trueProject } from '../projects';
import {
  ACCEPT,
  answering,
  click,
  edit,
  expectDiagnostics,
  fileRow,
  labels,
  lostFiles,
  openFolders,
  quickFix,
  resetWindow,
  rows,
  settled,
  shownDiff,
  uriOf,
  withPreview,
} from './window';

const run = vscode.commands.executeCommand;

/** Never committed, so only a snapshot can bring it back. */
const NOTES = logOf(12);
const STUMP = '# Progress\n';

async function openWithNotes() {
  const project = trueProject().write({ [PROGRESS]: NOTES });
  await openFolders(project.root);
  return project;
}

async function deleteByHand(project: Folder) {
  const editor = await vscode.window.showTextDocument(uriOf(project, PROGRESS));
  await run('cursorTop');
  await run('cursorDown');
  await run('cursorBottomSelect');
  await run('deleteLeft');
  await eventually(() => assert.equal(editor.document.getText(), STUMP));
  return editor.document;
}

const setAutoSave = (value: string | undefined) =>
  vscode.workspace.getConfiguration('files').update('autoSave', value, vscode.ConfigurationTarget.Global);

/** As Cline does: in a diff, each part replaces the top of the page, and the rest is cut off at the end. */
async function stream(project: Folder, text: string) {
  const uri = uriOf(project, PROGRESS);
  const original = await vscode.workspace.openTextDocument({ content: project.read(PROGRESS) });
  await run('vscode.diff', original.uri, uri);
  const document = await vscode.workspace.openTextDocument(uri);
  const autoSaved = () => eventually(() => assert.equal(project.read(PROGRESS), document.getText()));
  const rows = text.split(/(?<=\n)/);
  for (let count = 1; count <= rows.length; count++) {
    vscode.window.activeTextEditor!.selection = new vscode.Selection(0, 0, 0, 0);
    await edit((it) => it.replace(uri, new vscode.Range(0, 0, count, 0), rows.slice(0, count).join('')));
    await autoSaved();
  }
  await edit((it) => it.delete(uri, new vscode.Range(rows.length, 0, document.lineCount, 0)));
  await autoSaved();
}

const restoreAll = async () => run('memoryBank.restoreLoss', (await rows())[1]);

describe('the loss guard', () => {
  afterEach(async () => {
    await setAutoSave('off');
    await resetWindow();
  });

  it('compares and restores what an agent wiped, and the restore can be undone', async () => {
    const project = await openWithNotes();
    project.write({ [PROGRESS]: STUMP });
    await click(await quickFix(project, PROGRESS, /^Compare/, 0));
    assert.deepEqual(await shownDiff(), [NOTES, STUMP]);
    await click(await quickFix(project, PROGRESS, /^Restore/, 0));
    assert.equal(project.read(PROGRESS), NOTES);
    await expectDiagnostics(project, PROGRESS, 'content-lost', 0);
    await withPreview(run('memoryBank.undo'), ACCEPT);
    assert.equal(project.read(PROGRESS), STUMP);
  });

  it('lets the user keep the loss', async () => {
    const project = await openWithNotes();
    project.write({ [PROGRESS]: STUMP });
    await click(await quickFix(project, PROGRESS, /^Keep/, 0));
    assert.deepEqual(await lostFiles(), []);
    assert.equal(project.read(PROGRESS), STUMP);
  });

  it('restores a bank whose whole folder was deleted', async () => {
    const project = await openWithNotes();
    project.write({ 'memory-bank': null });
    const lost = await eventually(async () => {
      const [, row] = await rows();
      assert.deepEqual(labels(await rows(row)).sort(), CORE_FILES.toSorted());
      assert.equal(row.label, 'Lost text');
      return row;
    });
    await run('memoryBank.restoreLoss', lost);
    assert.equal(project.git('status', '--porcelain'), `M ${PROGRESS}`);
    assert.equal(project.read(PROGRESS), NOTES);
    assert.deepEqual(await lostFiles(), []);
  });

  it('restores short pages, images and folders with the bank, and one undo takes that back', async () => {
    const extras = {
      'memory-bank/short.md': '# Short\n',
      'memory-bank/images/deep/flow.png': Buffer.from([0x89, 0, 0xff]),
    };
    const project = trueProject().write(extras);
    await openFolders(project.root);
    const whole = contentsOf(project);
    project.write({ 'memory-bank': null });
    assert.equal((await lostFiles()).length, CORE_FILES.length);
    await restoreAll();
    assert.deepEqual(contentsOf(project), whole);
    await withPreview(run('memoryBank.undo'), ACCEPT);
    assert.ok(!project.has('memory-bank'));
  });

  it('restores the text from before an edit that was streamed while auto-save was on', async () => {
    const project = await openWithNotes();
    await setAutoSave('afterDelay');
    const result = '# Status\n\n## Now\n\n- Cups are next.\n- Saucers follow.\n';
    await stream(project, result);
    assert.deepEqual(await lostFiles(), [PROGRESS]);
    const versions = (await versionsOf(project.root)).filter(({ path }) => path === PROGRESS);
    const texts = await Promise.all(versions.map(({ id }) => textOfVersion(project.root, PROGRESS, id)));
    assert.deepEqual(texts, [result, NOTES]);
    assert.deepEqual(
      versions.map(({ title }) => inEnglish(title)),
      ['Saved in the editor', 'Found on disk'],
    );
    await restoreAll();
    assert.equal(project.read(PROGRESS), NOTES);
  });

  it('shows an overwrite that was committed at once, until it is restored or kept', async () => {
    const project = trueProject({ [PROGRESS]: NOTES });
    await openFolders(project.root);
    project.commit({ [PROGRESS]: STUMP }, 'Update the bank');
    await click(await quickFix(project, PROGRESS, /^Restore/, 0));
    assert.equal(project.read(PROGRESS), NOTES);
    project.commit({}, 'Restore the notes');
    assert.deepEqual(await lostFiles(), []);
    project.commit({ [PROGRESS]: `${STUMP}\nCups.\n` }, 'Update it again');
    project.commit({ 'later.txt': 'Later' });
    assert.deepEqual(await lostFiles(), [PROGRESS]);
    await click(await quickFix(project, PROGRESS, /^Keep/, 0));
    assert.deepEqual(await lostFiles(), []);
  });

  it("takes a commit of the user's own deletion for no loss", async () => {
    const project = trueProject({ [PROGRESS]: NOTES });
    await openFolders(project.root);
    await (await deleteByHand(project)).save();
    await settled();
    project.commit();
    assert.deepEqual(await lostFiles(), []);
  });

  it('sees an agent remove less than the user did before the same save, and restores what the user left', async () => {
    const project = await openWithNotes();
    const document = await deleteByHand(project);
    const typed = 'Cups and saucers are counted on Mondays.';
    await vscode.window.activeTextEditor!.edit((it) =>
      it.insert(new vscode.Position(1, 0), `${typed}\n\n\n`),
    );
    await run('cursorBottom');
    await edit((it) => it.delete(document.uri, new vscode.Range(1, 0, 2, 0)));
    await document.save();
    assert.deepEqual(await lostFiles(), [PROGRESS]);
    await restoreAll();
    assert.equal(project.read(PROGRESS), `${STUMP}${typed}\n\n\n`);
  });

  it("takes the user's deleting and saving for no loss, also just after an agent's write", async () => {
    const project = await openWithNotes();
    const { document } = await vscode.window.showTextDocument(uriOf(project, PROGRESS));
    const rewritten = logOf(13).replaceAll('Descaled', 'Cleaned');
    project.write({ [PROGRESS]: rewritten });
    await eventually(() => assert.equal(document.getText(), rewritten));
    // A reload in mid-write can leave the editor with an old file time, and then it refuses to save.
    await run('workbench.action.files.revert');
    await deleteByHand(project);
    assert.deepEqual(await lostFiles(), []);
    assert.ok(await document.save());
    assert.deepEqual(await lostFiles(), []);
    assert.equal(project.read(PROGRESS), STUMP);
  });

  it('sees through an agent that edits the open document and saves it', async () => {
    const project = await openWithNotes();
    const { document } = await vscode.window.showTextDocument(uriOf(project, PROGRESS));
    await edit((it) => it.replace(document.uri, new vscode.Range(0, 0, document.lineCount, 0), STUMP));
    assert.ok(await document.save());
    assert.deepEqual(await lostFiles(), [PROGRESS]);
  });

  it("does not credit an agent's edit to the user's earlier one", async () => {
    const project = await openWithNotes();
    const document = await deleteByHand(project);
    await document.save();
    await settled();
    const shorter = logOf(6).replaceAll('kettle', 'urn');
    await edit((it) => it.replace(document.uri, new vscode.Range(0, 0, 1, 0), shorter));
    await document.save();
    await run('cursorTop');
    await edit((it) => it.delete(document.uri, new vscode.Range(1, 0, document.lineCount, 0)));
    await document.save();
    assert.deepEqual(await lostFiles(), [PROGRESS]);
  });

  it('takes a checkout for no loss', async () => {
    const project = trueProject({ [PROGRESS]: NOTES });
    await openFolders(project.root);
    project.git('checkout', '-q', 'HEAD~1');
    assert.deepEqual(await lostFiles(), []);
  });

  it('keeps a history to compare with and restore from', async () => {
    const project = await openWithNotes();
    const longer = logOf(14);
    project.write({ [PROGRESS]: longer });
    await eventually(async () => {
      assert.ok((await versionsOf(project.root)).some(({ size }) => size === longer.length));
    });
    await answering(ACCEPT, run('memoryBank.showHistory', await fileRow('progress.md')));
    assert.deepEqual(await shownDiff(), [NOTES, longer]);
    await answering(ACCEPT, run('memoryBank.restore', await fileRow('progress.md')));
    assert.equal(project.read(PROGRESS), NOTES);
  });
});
