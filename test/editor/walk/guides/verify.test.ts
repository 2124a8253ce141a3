import assert from 'node:assert/strict';
import { answerTo, SERVER, serverOn, TECH, WITH_WRONG_LINE } from '../../../../scripts/sample/stories.mjs';
import { ANSWER_FILE } from '../../../../src/core/verdicts/places';
import { sampleWith } from '../../../docs/stories';
import type { Repository } from '../../../support/repository';
import { Workbench } from '../workbench';

describe('the guide to verifying', () => {
  let project: Repository;
  const editor = new Workbench(() => (project = sampleWith(WITH_WRONG_LINE)));
  const shows = (pattern: RegExp) => editor.expectText(editor.overview.locator('main'), pattern);

  it('1. starts from the first row', async () => {
    await editor.row('Never verified. Verify…').click();
    await editor.row(/^Waiting for your agent/).waitFor();
  });

  it('2. copies the request where there is no agent to send it to', async () => {
    await editor.toast('Copied the request').waitFor();
    assert.match(await editor.clipboard(), /^Verify 24 statements[^]*listens on port 3000/);
  });

  it('3. says how much is verified when the answer arrives', async () => {
    project.write({ [ANSWER_FILE]: answerTo(await editor.clipboard()) });
    await editor.toast('11 of 24 statements verified, 1 wrong').waitFor();
    await editor.clearToasts();
  });

  it('4. shows the wrong line with the code that contradicts it', async () => {
    await editor.row('1 line is wrong. Fix…').click();
    await shows(/port 3000[^]*app\.listen\(8080\)[^]*listens on port 8080/);
    await editor.overview.getByRole('button', { name: 'This is right as it stands' }).waitFor();
    await editor.overview.locator('h1:focus').waitFor();
    await editor.screenshot('guide-verify');
  });

  it('5. accepts the correction with Enter, and writes it with W', async () => {
    await editor.page.keyboard.press('Enter');
    await editor.page.keyboard.press('w');
    await shows(/^Your decisions are written/);
    assert.match(project.read(TECH), /^- The server listens on port 8080\.$/m);
    await editor.row('1 line is wrong. Fix…').waitFor({ state: 'detached' });
    await editor.page.keyboard.press('Escape');
  });

  it('6. leaves the notes and the results to be committed', async () => {
    await editor.row(/^Your agent's changes/).hover();
    await editor.sidebar.getByRole('button', { name: 'Dismiss' }).click();
    await editor.row(/^Your agent's changes/).waitFor({ state: 'detached' });
    assert.equal(project.git('status', '--porcelain'), `M ${TECH}\n?? .memory-bank-keeper/`);
    project.commit();
  });

  it('names the line that an edit has touched, with no notification', async () => {
    await editor.clearToasts();
    project.write({ [SERVER]: serverOn(8080).replace('app.use(requireSession);\n', '') });
    await editor.row('2 lines are unverified. Verify…').waitFor();
    await editor.unfold(/^True, 10 of 24/, /^Touched by code changes/);
    await editor.row(/^Every request passes/).click();
    await editor.expectText(editor.page.locator('[id="status.editor.selection"]'), /Ln 10, Col 1/);
    assert.equal(await editor.toast(/statement/i).count(), 0);
  });

  it('leads from a verdict on hover to its evidence', async () => {
    const words = editor.page.locator('.editor-instance .view-line span span', { hasText: 'Predictions' });
    await words.hover({ position: { x: 20, y: 5 } });
    const link = editor.page.locator('.monaco-hover').getByRole('link', { name: /^src\/tides\/predict\.ts/ });
    await link.waitFor();
    await editor.screenshot('verdict');
    await link.click();
    await editor.page.locator('.tab.active', { hasText: 'predict.ts' }).waitFor();
  });
});
