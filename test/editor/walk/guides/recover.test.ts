import assert from 'node:assert/strict';
import { lines, type Repository } from '../../../support/repository';
import { eventually } from '../../polling';
import { ACTIVE, logOf, PROGRESS, trueProject } from '../../projects';
import { Workbench } from '../workbench';

const NOTES = logOf(12).replace('# Progress', '# Active').replaceAll('Descaled kettle', 'Polished urn');

describe('the guide to recovering lost text', () => {
  let project: Repository;
  const editor = new Workbench(
    () => (project = trueProject({ [PROGRESS]: logOf(120) }).write({ [ACTIVE]: NOTES })),
  );
  const button = (toast: string | RegExp, name: string) =>
    editor.toast(toast).getByRole('button', { name, exact: true });

  it('1. names the file, and says in the first row that text was lost', async () => {
    await editor.row(/^activeContext\.md, .* tokens/).click();
    await editor.page.locator('.editor-instance .view-line', { hasText: /Polished.urn.3/ }).waitFor();
    project.write({ [ACTIVE]: lines('# Active', '', 'New focus: cups.', '', '... rest unchanged ...') });
    await button('rest unchanged', 'Compare').waitFor();
    await editor.row('Text was lost. Restore…').waitFor();
    await editor.screenshot('loss');
  });

  it('2. shows what went, and still offers to restore it', async () => {
    await button('rest unchanged', 'Compare').click();
    await editor.page.locator('.monaco-diff-editor .line-delete').first().waitFor();
    await button('rest unchanged', 'Compare').waitFor({ state: 'detached' });
    await button('rest unchanged', 'Restore').waitFor();
    await editor.screenshot('loss-compare');
  });

  it('3. brings back text that no commit holds, and announces it no second time', async () => {
    await button('rest unchanged', 'Restore').click();
    await editor.toast('Restored').waitFor();
    assert.equal(project.read(ACTIVE), NOTES);
    assert.equal(await editor.toast('rest unchanged').count(), 0);
  });

  it('takes select-all, typing and saving for no loss', async () => {
    await editor.clearToasts();
    await editor.command('View: Close All Editors');
    const line = editor.page.locator('.editor-instance .view-line', { hasText: /urn.3/ });
    await editor.row(/^Lost text/).waitFor({ state: 'detached' });
    await editor.row(/^activeContext\.md, .* tokens/).click();
    await line.click();
    await editor.page.keyboard.press('ControlOrMeta+A');
    await editor.page.keyboard.type('Cups');
    await editor.page.keyboard.press('ControlOrMeta+S');
    await eventually(() => assert.equal(project.read(ACTIVE), 'Cups'));
    // A later loss shows that the guard has looked, and keeping it leaves none.
    project.write({ 'memory-bank/techContext.md': '' });
    await button('techContext.md was emptied', 'Keep').click();
    await editor.row(/^Lost text/).waitFor({ state: 'detached' });
  });

  it('4. lists the versions of a file', async () => {
    await editor.more('Restore a File');
    await editor.acceptDefault('Which file?');
    await editor.question(/Which version/).waitFor();
    await editor.screenshot('history');
  });

  it('5. brings the typed-over text back', async () => {
    await editor.acceptDefault(/Which version/);
    await editor.acceptDefault(/Restore as shown/);
    await editor.toast('Restored').waitFor();
    assert.equal(project.read(ACTIVE), NOTES);
  });

  it('restores the whole folder with one click', async () => {
    await editor.clearToasts();
    await editor.command('View: Close All Editors');
    const before = [project.read(ACTIVE), project.read(PROGRESS)];
    project.write({ 'memory-bank': null });
    await button('files of the memory bank', 'Restore').waitFor();
    await editor.expectText(editor.status, /Text was lost/);
    await editor.screenshot('bank-deleted');
    await button('files of the memory bank', 'Restore').click();
    await editor.toast('Restored').waitFor();
    assert.deepEqual([project.read(ACTIVE), project.read(PROGRESS)], before);
  });

  it('takes deleting in Explorer for no loss', async () => {
    await editor.clearToasts();
    await editor.row(/^Lost text/).waitFor({ state: 'detached' });
    await editor.row(/^activeContext\.md, .* tokens/).click();
    await editor.page.locator('.editor-instance .view-line', { hasText: /urn.3/ }).waitFor();
    await editor.command('File: Reveal Active File in Explorer View');
    await editor.page
      .locator('.explorer-folders-view .monaco-list-row.focused', { hasText: 'activeContext.md' })
      .waitFor();
    await editor.page.keyboard.press('Shift+Delete');
    await editor.page.locator('.monaco-dialog-box').getByRole('button', { name: 'Delete' }).click();
    await eventually(() => assert.ok(!project.has(ACTIVE)));
    // A later loss shows that the guard has looked.
    project.write({ [PROGRESS]: '' });
    await button('progress.md was emptied', 'Keep').click();
    await editor.expectText(editor.status, /^(?![^]*Text was lost)/);
  });
});
