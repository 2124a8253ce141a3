import assert from 'node:assert/strict';
import { createSampleProject } from '../../../scripts/sample/project.mjs';
import { Folder } from '../../support/repository';
import { eventually } from '../polling';
import { CORE_FILES } from '../projects';
import { Workbench } from './workbench';

describe('the sample project', () => {
  const parent = new Folder();
  const editor = new Workbench(() => ({ folder: createSampleProject(parent.root) }));
  const inBank = (name: string) => `tidepool/memory-bank/${name}`;

  it('is summed up in the status bar, with no notification', async () => {
    await editor.status.waitFor({ timeout: 150_000 });
    await editor.expectText(editor.status, /\d+ lines are wrong\. Fix…/);
    assert.equal(await editor.toast(/memory bank/i).count(), 0);
  });

  it('has its files and sections in the sidebar', async () => {
    await editor.openSidebar();
    await editor.row(/^techContext\.md, \d problems · 6w · \d+ tokens/).waitFor();
    const badge = () =>
      editor
        .row(/^systemPatterns/)
        .locator('.monaco-icon-label')
        .evaluate((label) => getComputedStyle(label, '::after').content);
    await eventually(async () => assert.equal(await badge(), '"1"'));
    assert.deepEqual(await editor.sidebar.locator('.label-name').allInnerTexts(), [
      (await editor.status.innerText()).replace('Memory Bank:', '').trim(),
      ...['True', 'Small', 'Intact', 'Loaded'],
      'Current focus',
      'Making the safe window easy to read in bright sunlight.',
      'Next steps',
      'Ask two school groups to try the chart',
      'Decide how early the warning comes',
      ...CORE_FILES,
      'Instruction files',
    ]);
    await editor
      .row(/^techContext/)
      .locator('.monaco-tl-twistie')
      .click();
    await editor.row('Where things are').click();
    await editor.expectText(editor.page.locator('[id="status.editor.selection"]'), /Ln 13, Col 1/);
  });

  it('has its stale lines in Problems and underlined', async () => {
    await editor.command('View: Focus Problems');
    // The list only draws the rows that fit.
    await editor.page.getByPlaceholder(/^Filter \(e\.g\. text, \*\*/).fill('stale-path');
    await editor.problem(/src\/tides\/cache\.ts.*Memory Bank.*stale-path/).waitFor();
    await editor.page.locator('.squiggly-warning').first().waitFor();
    await editor.screenshot('problems');
  });

  it('mends a renamed path with a quick fix', async () => {
    await editor.problem(/src\/auth\/gate\.ts.*Ln 15/).dblclick();
    const fix = editor.page.locator('.action-widget .monaco-list-row', { hasText: 'src/auth/gate.ts' });
    await editor.page
      .locator('.editor-instance .monaco-editor.focused .lightBulbWidget, .codicon[class*=gutter-lightbulb]')
      .first()
      .waitFor();
    await editor.page.keyboard.press('ControlOrMeta+.');
    await fix.waitFor();
    await editor.screenshot('quick-fix');
    await editor.page.keyboard.press('Enter');
    await editor.expectText(editor.page.locator('.editor-instance .view-lines'), /src\/auth\/gate\.ts/);
    assert.match(parent.read(inBank('techContext.md')), /`src\/auth\/gate\.ts` checks/);
    await editor.problem(/Ln 15/).waitFor({ state: 'detached' });
  });

  it('previews the remaining fix on Update, then copies the brief, as there is no other route', async () => {
    await editor.sidebar.getByRole('button', { name: 'Update Memory Bank' }).first().click();
    await editor.page.locator('.monaco-diff-editor .char-insert').first().waitFor();
    await editor.question(/Untick/).waitFor();
    assert.match(parent.read(inBank('systemPatterns.md')), /src\/guard\.ts/);
    await editor.screenshot('update-preview');
    await editor.acceptDefault(/Untick/);
    await editor.toast('Copied the request').waitFor();
    assert.match(parent.read(inBank('systemPatterns.md')), /src\/auth\/gate\.ts/);
    assert.match(await editor.clipboard(), /Print a day plan/);
    await editor.screenshot('updated');
  });

  it('copies the instructions in one click', async () => {
    await editor.clearToasts();
    await editor.sidebar.getByRole('button', { name: 'Copy Custom Instructions' }).click();
    await editor.toast('for all your projects').waitFor();
    assert.match(await editor.clipboard(), /activeContext\.md/);
    await editor.screenshot('copy-instructions');
  });

  it('offers to create a file that was deleted outside the editor', async () => {
    await editor.clearToasts();
    parent.write({ [inBank('progress.md')]: null });
    await editor.row(/^progress\.md, missing/).waitFor();
    await editor.screenshot('missing-file');
    await editor.row(/^Lost text/).waitFor();
    await editor.row(/^progress\.md, missing/).click();
    await editor.row(/^progress\.md, .*tokens/).waitFor();
    assert.ok(parent.has(inBank('progress.md')));
  });
});
