import assert from 'node:assert/strict';
import fs from 'node:fs';
import { createSampleProject } from '../../../scripts/sample/project.mjs';
import { Folder } from '../../support/repository';
import { eventually } from '../polling';
import { draftOf, mailbox, takeClineCall } from '../standIns';
import { Workbench } from './workbench';

describe('the update loop', () => {
  const parent = new Folder();
  const editor = new Workbench(() => ({
    folder: createSampleProject(parent.root),
    standIns: ['cline', 'model'],
    // The tree draws only the rows that are in view.
    size: { width: 1280, height: 1200 },
  }));
  const inBank = (name: string) => `tidepool/memory-bank/${name}`;
  const read = (name: string) => parent.read(inBank(name));
  const update = () => editor.command('Memory Bank: Update Memory Bank');

  it('starts from what is not yet recorded, and the budget', async () => {
    parent.write({ 'tidepool/src/views/Share.tsx': 'export const Share = () => null;\n' });
    await editor.openSidebar();
    await editor.unfold(/^True/, /^Not yet recorded/);
    await editor.unfold(/^Not yet recorded, \d+ commits · 1 uncommitted/, /^src\/views\//);
    await editor.row(/^src\/views\//).waitFor();
    await editor.row(/react/i).waitFor();
    await editor.unfold(/^By bank file/, /^progress\.md, \d+ commits/);
    await editor.unfold(/^Small/, /^\.clinerules/);
    await editor.screenshot('unrecorded');
    await editor.row(/^Small/).click();
    await editor.row(/^True/).click();
  });

  it('previews each step, and leaves out the one that is declined', async () => {
    await update();
    await editor.page.locator('.monaco-diff-editor .char-insert').first().waitFor();
    await editor.question(/Untick/).waitFor();
    await editor.screenshot('update-steps');
    const changedLines = editor.page.locator('.monaco-diff-editor .line-insert');
    const all = await changedLines.count();
    await editor
      .pick(/systemPatterns\.md/)
      .getByRole('checkbox')
      .click();
    await eventually(async () => assert.notEqual(await changedLines.count(), all));
    await editor.screenshot('update-step-declined');
    await editor.page.locator('.quick-input-widget').getByRole('button', { name: 'OK' }).click();
    await editor.question(/Which agent/).waitFor();
    assert.match(read('systemPatterns.md'), /src\/guard\.ts/);
    assert.match(read('techContext.md'), /src\/auth\/gate\.ts/);
  });

  it('offers the routes that exist, and warns before a new Cline task', async () => {
    const offered = editor.page.locator('.quick-input-list .quick-input-list-row:first-child .label-name');
    assert.deepEqual(await offered.allInnerTexts(), ['Cline', 'Clipboard']);
    await editor.screenshot('routes');
    await editor.acceptDefault(/Which agent/);
    await editor.pick('New task').filter({ hasText: 'Discards the current conversation' }).waitFor();
    await editor.screenshot('cline-task');
    await editor.pick('New task').click();
    await editor.toast('Started a new task in Cline').waitFor();
    const call = takeClineCall();
    assert.equal(call?.method, 'startNewTask');
    assert.match(call.text, /src\/tides\/cache\.ts[^]*Print a day plan/);
    await editor.row(/^Waiting for your agent/).waitFor();
    await editor.screenshot('handed-off');
  });

  it('shows the outcome once the agent has written', async () => {
    await editor.clearToasts();
    parent.write({
      [inBank('techContext.md')]: read('techContext.md')
        .replace('React 18', 'React 19')
        .replace(/- `src\/tides\/cache.*\n/, ''),
      [inBank('activeContext.md')]:
        `${read('activeContext.md')}\n## Notes\n\nStations load in \`src/seed.js\`.\n`,
    });
    const outcome = editor.toast(
      /[1-9] resolved, [1-9] remaining, 1 new\. Tokens in the bank: \d+ before, \d+ after/,
    );
    await outcome.waitFor();
    await editor.unfold(/^Resolved/, /^src\/tides\/cache\.ts.*, techContext\.md$/);
    await editor.screenshot('outcome');
    await outcome.getByRole('button', { name: 'Show Diff' }).click();
    await editor.page
      .locator('.monaco-diff-editor .view-line', { hasText: /React.19/ })
      .first()
      .waitFor();
    await editor.screenshot('outcome-diff');
    await editor.command('View: Close All Editors');
  });

  it('remembers the route until it is changed', async () => {
    await update();
    await editor.acceptDefault(/Untick/);
    await editor.acceptDefault(/Which Cline task/);
    await editor.toast("Cline's current task").getByRole('button', { name: 'Use Another Agent' }).click();
    assert.equal(takeClineCall(), undefined);
    await editor.pick('Clipboard').click();
    await editor.toast('Copied the request').waitFor();
    assert.match(await editor.clipboard(), /npm run seed|seed\.js/);
  });

  describe('with a language model', () => {
    before(function () {
      // An editor as old as the oldest supported one cannot register a model.
      if (process.env.MB_CODE_SERVER_VERSION?.startsWith('4.99')) this.skip();
    });

    it('can be cancelled while the model thinks', async () => {
      await editor.clearToasts();
      await editor.row(/^Waiting for your agent/).hover();
      await editor.sidebar.getByRole('button', { name: 'Dismiss' }).click();
      await editor.command('Offer a Stand-in Model');
      await editor.toast('The stand-in model is on offer').waitFor();
      await editor.more('Choose Which Agent to Ask');
      await editor.pick('Language model').click();
      await update();
      const cancel = editor.toast('is drafting').getByRole('button', { name: 'Cancel' });
      await cancel.waitFor();
      await editor.screenshot('drafting');
      await cancel.click();
      await cancel.waitFor({ state: 'detached' });
      await editor.row(/^Waiting for your agent/).waitFor({ state: 'detached' });
      assert.equal(await editor.toast('Copied the request').count(), 0);
    });

    const draft = draftOf('memory-bank/techContext.md', '- `npm run seed` loads the stations.\n', '');

    it('says that a cut-off answer changed nothing', async () => {
      const before = read('techContext.md');
      fs.writeFileSync(mailbox('model-answer'), draft.slice(0, -12));
      await update();
      await editor.toast(/Nothing was changed\. Copied the request instead/).waitFor();
      await editor.screenshot('route-failed');
      assert.equal(read('techContext.md'), before);
    });

    it('applies a good answer after its diff', async () => {
      await editor.clearToasts();
      fs.writeFileSync(mailbox('model-answer'), draft);
      await update();
      await editor.question(/Apply the edits that Scripted Model drafted/).waitFor();
      await editor.page.locator('.monaco-diff-editor .line-delete').first().waitFor();
      await editor.screenshot('draft');
      await editor.acceptDefault(/Apply the edits/);
      await editor.toast('1 resolved').waitFor();
      assert.doesNotMatch(read('techContext.md'), /npm run seed/);
    });
  });
});
