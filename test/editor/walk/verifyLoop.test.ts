import assert from 'node:assert/strict';
import fs from 'node:fs';
import { ANSWER_FILE } from '../../../src/core/verdicts/places';
import { answerTo, idsIn, PAGE, portProject } from '../../support/verifying';
import { mailbox } from '../standIns';
import { Workbench } from './workbench';

describe('the verify loop', () => {
  const project = portProject(70);
  const editor = new Workbench(() => ({ folder: project.root, standIns: ['model'] }));
  const press = (toast: string | RegExp, name: string) =>
    editor.toast(toast).getByRole('button', { name }).click();
  let brief = '';

  it('hands over a batch, and tells the agent of a broken answer', async () => {
    await editor.openSidebar();
    // The palette lists Verify only once the extension has started.
    await editor.row(/^True/).waitFor();
    await editor.command('Memory Bank: Verify Memory Bank');
    await editor.toast('Statements in this batch: 60 of 71 due. Copied the request').waitFor();
    brief = await editor.clipboard();
    await editor.clearToasts();
    project.write({ [ANSWER_FILE]: answerTo(brief).slice(0, -20) });
    await editor.toast('not valid JSON').waitFor();
    await editor.screenshot('verify-broken');
    assert.ok(project.has(ANSWER_FILE));
    assert.equal(project.git('status', '--porcelain'), '');
    await press('not valid JSON', 'Tell the Agent');
    await editor.toast('Copied the request').waitFor();
    assert.match(await editor.clipboard(), /cannot read your verdicts/);
  });

  it('records the answer, and hands a refusal back with the next batch', async () => {
    await editor.clearToasts();
    project.write({ [ANSWER_FILE]: answerTo(brief, 'server.open(9999, never);') });
    await editor.toast(/59 recorded, 1 refused\. 0 of 71 statements verified, 12 due/).waitFor();
    await editor.screenshot('verify-refused');
    assert.ok(!project.has(ANSWER_FILE));
    await press('1 refused', 'Send Refusals Back');
    await editor.toast('12 of 12 due').waitFor();
    brief = await editor.clipboard();
    assert.match(brief, /port 3000\.\n.*refused: .*server\.open/);
    assert.equal(idsIn(brief).length, 12);
  });

  it('shows what the agent found wrong', async () => {
    await editor.clearToasts();
    project.write({ [ANSWER_FILE]: answerTo(brief) });
    await press(/12 recorded, 0 refused.* 1 wrong/, 'Review Findings');
    await editor.overview.getByText('The port is 8080').waitFor();
    await editor.overview.locator('h1:focus').waitFor();
    await editor.screenshot('verify-done');
    await editor.command('View: Close All Editors');
  });

  it('shows the progress of a language model, which can be cancelled', async function () {
    // An editor as old as the oldest supported one cannot register a model.
    if (process.env.MB_CODE_SERVER_VERSION?.startsWith('4.99')) this.skip();
    project.write({ [PAGE]: `${project.read(PAGE)}- The lid opens by itself.\n` });
    fs.rmSync(mailbox('model-answer'), { force: true });
    await editor.command('Offer a Stand-in Model');
    await editor.toast('The stand-in model is on offer').waitFor();
    await editor.command('Memory Bank: Verify Memory Bank');
    await editor.pick('Language model').click();
    const progress = editor.toast('is verifying the memory bank: 0 of 1 judged');
    await progress.waitFor();
    await editor.screenshot('verify-model');
    await progress.getByRole('button', { name: 'Cancel' }).click();
    await editor.row(/^Waiting for your agent/).waitFor({ state: 'detached' });
    assert.equal(await editor.toast('failed').count(), 0);
  });
});
