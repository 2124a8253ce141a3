import assert from 'node:assert/strict';
import { lines, type Repository } from '../../support/repository';
import { eventually } from '../polling';
import { ACTIVE, logOf, PROGRESS, trueProject } from '../projects';
import { Workbench } from './workbench';

const PRODUCT = 'memory-bank/productContext.md';
const NOTES = logOf(12).replace('# Progress', '# Active').replaceAll('Descaled kettle', 'Polished urn');

const TOO_MUCH = /^Each task loads too much\. Compact…/;

describe('a bank that loses text and outgrows its budget', () => {
  let project: Repository;
  const editor = new Workbench(() => {
    project = trueProject({ [PROGRESS]: logOf(120), '.memorybank.json': '{ "budget": 1500 }' });
    return project.write({ [ACTIVE]: NOTES });
  });
  const button = (toast: string | RegExp, name: string) =>
    editor.toast(toast).getByRole('button', { name, exact: true });

  it('is compacted after a preview', async () => {
    await editor.unfold(/^Small, [\d.]+K of 1\.5K/, /^progress\.md, \d+%/);
    await editor.row(TOO_MUCH).first().click();
    await editor.question(/Move these old entries/).waitFor();
    await editor.page.locator('.monaco-diff-editor .view-line').first().waitFor({ state: 'attached' });
    await editor.screenshot('compact');
    await editor.acceptDefault(/Move these old entries/);
    await editor.toast(/saved [\d,]+ tokens/).waitFor();
    await editor.row(TOO_MUCH).first().waitFor({ state: 'detached' });
    await editor.screenshot('compacted');
  });

  it('offers to have the agent condense what cannot be archived', async () => {
    await editor.clearToasts();
    const prose = Array.from({ length: 200 }, (_, at) => `Floor ${at} likes its tea at ${at + 60} degrees.`);
    const head = ['---', 'compaction_generation: 0', 'lineage: []', '---', '# Product', ''];
    project.write({ [PRODUCT]: lines(...head, ...prose) });
    await editor.row(TOO_MUCH).first().waitFor();
    await editor.command('Memory Bank: Compact Memory Bank');
    const condense = button('still over the budget', 'Ask Agent to Condense');
    await editor.overview.getByRole('button', { name: 'Only Archive' }).click();
    await condense.waitFor();
    await editor.screenshot('still-over');
    await condense.click();
    await editor.toast('Copied the request').waitFor();
    assert.match(await editor.clipboard(), /Cut at least \d+/);

    project.write({ [PRODUCT]: lines(...head, 'Higher floors like hotter tea.', ...prose.slice(0, 160)) });
    await button('The memory bank has changed', 'Record that files were condensed').click();
    await editor.toast(`Wrote ${PRODUCT}`).waitFor();
    assert.match(project.read(PRODUCT), /compaction_generation: 1/);
    await editor.row(/^Your agent's changes/).hover();
    await editor.sidebar.getByRole('button', { name: 'Dismiss' }).click();
    await editor.row(/^Your agent's changes/).waitFor({ state: 'detached' });
    await editor.row(/^Small/).click();
  });

  it('announces a loss once, and restores after Compare', async () => {
    await editor.clearToasts();
    await editor.row(/^activeContext\.md, .* tokens/).click();
    await editor.page.locator('.editor-instance .view-line', { hasText: /Polished.urn.3/ }).waitFor();
    project.write({ [ACTIVE]: lines('# Active', '', 'New focus: cups.', '', '... rest unchanged ...') });
    await button('rest unchanged', 'Compare').waitFor();
    await editor.screenshot('loss');
    await button('rest unchanged', 'Compare').click();
    await editor.page.locator('.monaco-diff-editor .line-delete').first().waitFor();
    await button('rest unchanged', 'Compare').waitFor({ state: 'detached' });
    await button('rest unchanged', 'Restore').waitFor();
    await editor.screenshot('loss-compare');
    await button('rest unchanged', 'Restore').click();
    await editor.toast('Restored').waitFor();
    assert.equal(project.read(ACTIVE), NOTES);
    assert.equal(await editor.toast('rest unchanged').count(), 0);
  });

  it('takes select-all, typing and saving for no loss', async () => {
    await editor.command('View: Close All Editors');
    await editor.clearToasts();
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

  it('brings the typed-over text back from the history', async () => {
    await editor.more('Restore a File');
    await editor.acceptDefault('Which file?');
    await editor.question(/Which version/).waitFor();
    await editor.screenshot('history');
    await editor.acceptDefault(/Which version/);
    await editor.acceptDefault(/Restore as shown/);
    await editor.toast('Restored').waitFor();
    assert.equal(project.read(ACTIVE), NOTES);
  });

  it('restores the whole folder with one click', async () => {
    await editor.command('View: Close All Editors');
    await editor.clearToasts();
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
