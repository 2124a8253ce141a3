import assert from 'node:assert/strict';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import type { Repository } from '../../support/repository';
import { trueProject } from '../projects';
import { Workbench } from './workbench';

const MINE = 'Use tabs.\n';
const CLAUDE_RULE = '.claude/rules/memory-bank.md';

const globalRules = () =>
  fs
    .readdirSync(os.homedir(), { recursive: true, encoding: 'utf8' })
    .filter((file) => path.basename(file) === 'memory-bank-keeper-global.md')
    .map((file) => fs.readFileSync(path.join(os.homedir(), file), 'utf8'));

describe("the agents' rules", () => {
  let project: Repository;
  const files = {
    'CLAUDE.md': MINE,
    'GEMINI.md': MINE,
    '.memorybank.json': '{ "replyLanguage": "Welsh" }\n',
  };
  const editor = new Workbench(() => (project = trueProject(files)));
  const click = (toast: string | RegExp, name: string) =>
    editor.toast(toast).getByRole('button', { name, exact: true }).click();
  const diff = () =>
    editor.page.locator('.monaco-diff-editor .view-line').first().waitFor({ state: 'attached' });

  it('follow the ticks, after one preview and with one undo', async () => {
    await editor.command('Memory Bank: Write Agent Rules');
    await editor.acceptDefault(/Which agents/);
    await editor.acceptDefault(/Change the rules as shown/);
    await editor.toast(/Wrote .*GEMINI\.md/).waitFor();
    project.git('add', '--all');

    await editor.clearToasts();
    await editor.command('Memory Bank: Write Agent Rules');
    await editor.question(/Untick to remove/).waitFor();
    await editor.pick('Claude Code').getByRole('checkbox', { checked: true }).click();
    await editor.pick('Roo Code').getByRole('checkbox', { checked: false }).click();
    await editor.screenshot('rules-ticks');
    await editor.page.locator('.quick-input-widget').getByRole('button', { name: 'OK' }).click();
    await editor.question(/Change the rules as shown/).waitFor();
    await diff();
    await editor.screenshot('rules-preview');
    assert.ok(project.has(CLAUDE_RULE));
    await editor.acceptDefault(/Change the rules as shown/);
    await editor.toast(/Wrote \.roo.*Deleted \.claude/).waitFor();
    assert.deepEqual([project.has('.claude'), project.read('CLAUDE.md')], [false, MINE]);
    await editor.screenshot('rules-changed');

    await editor.clearToasts();
    await editor.command('Memory Bank: Undo Last Change');
    await editor.acceptDefault(/Undo as shown/);
    await editor.toast('Undid').waitFor();
    assert.deepEqual([project.git('diff', '--name-only'), project.has('.roo')], ['', false]);
  });

  it("are taken out from one agent's row", async () => {
    await editor.clearToasts();
    await editor.unfold(/^Loaded/, /^Gemini CLI/);
    await editor.row(/^Gemini CLI/).click({ button: 'right' });
    await editor.page.getByRole('menuitem', { name: "Remove This Agent's Rules" }).hover();
    await editor.screenshot('rules-row-menu');
    await editor.page.keyboard.press('Enter');
    await editor.acceptDefault(/Remove as shown/);
    await editor.toast(/Deleted .*\.gemini/).waitFor();
    assert.deepEqual([project.read('GEMINI.md'), project.has(CLAUDE_RULE)], [MINE, true]);
  });

  it('come back with Enter alone, from the sentence that an agent has no rule', async () => {
    await editor.clearToasts();
    await editor
      .row(/^An agent has no rule/)
      .first()
      .click();
    await editor.acceptDefault(/Which agents/);
    await editor.acceptDefault(/Change the rules as shown/);
    await editor.toast(/Wrote GEMINI\.md/).waitFor();
  });

  it('for all projects hold nothing of this one, and have a way back', async () => {
    const copy = async () => {
      await editor.clearToasts();
      await editor.command('Memory Bank: Copy Custom Instructions');
      await editor.toast('for all your projects').waitFor();
    };
    await copy();
    assert.doesNotMatch(await editor.clipboard(), /Welsh|This project's/);
    await editor.screenshot('copy-for-all');
    await click('for all your projects', 'Copy for This Project');
    await editor.toast(/alone, with its folder/).waitFor();
    assert.match(await editor.clipboard(), /^Reply in Welsh/);
    // Windows names the real Documents folder whatever HOME is, and a test must not write there.
    if (process.platform === 'win32') return;

    const install = async () => {
      // The editor shows only three notifications in 0.8 seconds, and no person clicks as fast as this test.
      await editor.page.waitForTimeout(1000);
      await copy();
      await click('for all your projects', 'Install as Global Cline Rule');
      await editor.toast(/Wrote .*Cline/).waitFor();
    };
    await install();
    assert.match(globalRules().join(), /activeContext\.md/);
    assert.doesNotMatch(globalRules().join(), /Welsh|This project's/);
    await editor.screenshot('global-rule');
    await click(/Wrote .*Cline/, 'Undo');
    await editor.toast('as they were').waitFor();
    assert.deepEqual(globalRules(), []);

    await install();
    await editor.clearToasts();
    await editor.more('Remove Global Rules');
    await editor.question(/Remove as shown/).waitFor();
    await diff();
    await editor.screenshot('global-rule-removal');
    await editor.acceptDefault(/Remove as shown/);
    await editor.toast(/Deleted .*Cline/).waitFor();
    assert.deepEqual(globalRules(), []);
  });
});
