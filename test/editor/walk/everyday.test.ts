import assert from 'node:assert/strict';
import { lines, source, type Repository } from '../../support/repository';
import { eventually } from '../polling';
import { ACTIVE, trueProject } from '../projects';
import { Workbench } from './workbench';

const HOSTILE =
  '<img src=x onerror="document.title=1"> [go](command:workbench.action.closeWindow) ![i](https://example.invalid/i.png)';

const RULE = '.cursor/rules/bank.mdc';
const STEPS = Array.from({ length: 12 }, (_, at) => `Descale urn ${at + 10}`);

describe('everyday work', () => {
  let project: Repository;
  const editor = new Workbench(() => {
    const active = lines(
      '# Active',
      '',
      '## Current Focus',
      '',
      `Whistling ${HOSTILE}`,
      '',
      '## Next Steps',
      '',
      ...STEPS.map((step) => `- [ ] ${step}`),
    );
    const rules = {
      [RULE]: '---\nalwaysApply: false\n---\nRead memory-bank/ first.\n',
      'CLAUDE.md': 'Use tabs.\n',
    };
    project = trueProject({ [ACTIVE]: active, ...rules }, { 'src/tea/pot.ts': source('pot') });
    return {
      folder: project.root,
      size: { width: 1280, height: 900 },
      settings: { 'chat.disableAIFeatures': false },
    };
  });

  it('starts with a walkthrough, in which what was done before is ticked', async () => {
    await editor.openSidebar();
    await editor.row(STEPS[0]).waitFor();
    await editor.openWalkthrough();
    await editor.expectTicked('initialize');
    assert.equal(await editor.page.locator('.getting-started-step').count(), 4);
    await eventually(async () =>
      assert.ok(
        await editor.page
          .locator('.getting-started-media img')
          .evaluate((image: HTMLImageElement) => image.naturalWidth),
      ),
    );
    await editor.screenshot('walkthrough');
  });

  it('lands 12 quick ticks, each clicked once', async () => {
    for (const step of STEPS) await editor.row(step).getByRole('checkbox').click({ delay: 40 });
    await eventually(() =>
      assert.deepEqual(
        project.read(ACTIVE).match(/\[[ x]\]/g),
        STEPS.map(() => '[x]'),
      ),
    );
    await editor.row(STEPS[0]).getByRole('checkbox', { checked: true }).waitFor();
    assert.equal(await editor.toast(/has changed/).count(), 0);
  });

  it('searches as one types', async () => {
    await editor.command('Memory Bank: Search Memory Bank');
    await editor.question(/^Search the memory bank/).pressSequentially('boil');
    await editor.pick('Boiling is timed').waitFor();
    await editor.screenshot('search');
    await editor.page.keyboard.press('Enter');
    await editor.expectText(editor.page.locator('[id="status.editor.selection"]'), /Ln 6,/);
  });

  it('completes a path as one types', async () => {
    await editor.page.keyboard.press('End');
    await editor.page.keyboard.type(' `src/', { delay: 100 });
    await editor.page.locator('.suggest-widget .monaco-list-row', { hasText: 'tea/' }).waitFor();
    await editor.screenshot('completion');
    await editor.page.keyboard.press('Escape');
    await editor.command('File: Revert File');
  });

  it('records a typed line', async () => {
    await editor.command('Memory Bank: Add to Memory Bank');
    await editor.pick('Next step').click();
    await editor.page.locator('.quick-input-message', { hasText: 'A sentence or two' }).waitFor();
    await editor.page.keyboard.type('Descale it\n');
    await editor.row(/^Descale it/).waitFor();
    assert.match(project.read(ACTIVE), /- \[ \] Descale it\n/);
    await editor.clearToasts();
  });

  it('has an overview that is inert, works by keyboard and suits each theme', async () => {
    await editor.command('Memory Bank: Show Overview');
    const { overview } = editor;
    await overview.getByRole('button', { name: /^Whistling <img src=x/ }).waitFor();
    assert.equal(await overview.locator('main img, main a, main script').count(), 0);
    await overview.getByRole('button', { name: /^src\/tea\/ 1 commit/ }).waitFor();
    for (const [theme, mark] of [
      ['Light Modern', 'vscode-light'],
      ['Dark High Contrast', 'vscode-high-contrast'],
      ['Dark Modern', 'vscode-dark'],
    ]) {
      await editor.chooseTheme(theme);
      await overview.locator(`body.${mark}`).waitFor();
      await editor.screenshot(`overview-${mark}`);
    }
    await overview
      .getByRole('button', { name: /^systemPatterns\.md/ })
      .first()
      .focus();
    await editor.page.keyboard.press('Tab');
    await editor.page.keyboard.press('Enter');
    await editor.page.locator('.tab.active', { hasText: 'techContext.md' }).waitFor();
  });

  it('shows which agents miss the bank, and one click repairs each', async () => {
    await editor.openSidebar();
    await editor.unfold(/^Loaded, not by this project's rules/, /^Cursor/);
    await editor.row(/^Cursor, rule not in force/).hover();
    await editor.screenshot('agents');
    for (const agent of [/^Cursor/, /^Claude Code/]) {
      await editor.row(agent).hover();
      await editor.row(agent).getByRole('button', { name: 'Repair' }).click();
      await editor.expectText(editor.row(agent), /tok/);
    }
    await editor.row(/^Loaded, by 2 of 2/).waitFor();
    await editor.screenshot('agents-repaired');
    assert.match(project.read(RULE), /alwaysApply: true/);
  });

  it('has mb in the terminal', async () => {
    await editor.clearToasts();
    await editor.command('Terminal: Create New Terminal');
    await editor.page.locator('.terminal-wrapper.active .xterm.focus').waitFor();
    await editor.page.keyboard.type('mb status > said.txt\n');
    await eventually(() => assert.match(project.read('said.txt'), /Cursor loads the bank through/));
  });

  it("has a server among the editor's MCP servers, which starts", async function () {
    if (/^4\.(99|100)\./.test(process.env.MB_CODE_SERVER_VERSION ?? '')) this.skip();
    await editor.command('MCP: List Servers');
    await editor.pick('memory-bank').click();
    await editor.pick('Start Server').click();
    await editor.expectText(editor.page.locator('.part.panel'), /Discovered 8 tools/);
    await editor.screenshot('mcp-server');
  });
});
