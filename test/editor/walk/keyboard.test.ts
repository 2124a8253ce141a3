import assert from 'node:assert/strict';
import type { Repository } from '../../support/repository';
import { eventually } from '../polling';
import { RENAME, TECH, trueProject } from '../projects';
import { Workbench } from './workbench';

describe('by keyboard alone', () => {
  let project: Repository;
  // A window of its own, since its view must never have been open.
  const editor = new Workbench(() => ({ folder: (project = trueProject(RENAME)).root }));

  async function press(...keys: string[]) {
    for (const key of keys) await editor.page.keyboard.press(key);
  }

  async function command(title: string) {
    await press('F1');
    await editor.page.locator('.quick-input-box input').fill(`>${title}`);
    await editor.page.locator('.quick-input-list .monaco-list-row.focused', { hasText: title }).waitFor();
    await press('Enter');
  }

  async function takeNextStep(sentence: string) {
    await command('Focus on Memory Bank View');
    await editor.row(sentence).first().waitFor();
    await editor.sidebar.locator('.monaco-list:focus').waitFor();
    await press('Home', 'Enter');
  }

  it('fixes a wrong line from a view that opens for the first time', async () => {
    await editor.status.getByText('1 line is wrong').waitFor({ timeout: 150_000 });
    await takeNextStep('1 line is wrong. Fix…');
    await editor.overview.locator('h1:focus', { hasText: '1 of 1' }).waitFor();
    await press('Enter');
    await editor.overview.locator('h1:focus', { hasNotText: '1 of 1' }).waitFor();
    await press('w');
    await editor.overview.getByText('Your decisions are written').waitFor();
    assert.match(project.git('status', '--porcelain'), /techContext/);
    await press('Escape');
    await editor.page.locator('.tab').waitFor({ state: 'detached' });
  });

  it('writes rules and skills', async () => {
    await command('Memory Bank: Write Agent Rules');
    await editor.acceptDefault(/Which agents/);
    await editor.page
      .locator('.multiDiffEntry', { hasText: 'SKILL.md' })
      .first()
      .waitFor({ state: 'attached' });
    await editor.acceptDefault(/Change the rules as shown/);
    await editor.toast(/Wrote .*skills/).waitFor();
  });

  it('brings lost text back', async () => {
    const text = project.read(TECH);
    project.write({ [TECH]: '' });
    await editor.toast('was emptied').waitFor();
    await takeNextStep('Text was lost. Restore…');
    await editor.page.locator('.monaco-diff-editor .line-delete').first().waitFor();
    await editor.acceptDefault(/techContext\.md was emptied/);
    await eventually(() => assert.equal(project.read(TECH), text));
    await editor.page.locator('.monaco-diff-editor').waitFor({ state: 'detached' });
  });

  it('is left with no error from the previews', async () => {
    await editor.expectText(editor.page.locator('[id="status.problems"]'), /^\D*0\b/);
  });
});
