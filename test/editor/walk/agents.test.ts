import assert from 'node:assert/strict';
import type { Repository } from '../../support/repository';
import { eventually } from '../polling';
import { trueProject } from '../projects';
import { Workbench } from './workbench';

const RULE = '.cursor/rules/bank.mdc';

describe('a project whose agents miss the bank', () => {
  let project: Repository;
  const editor = new Workbench(() => {
    project = trueProject({
      [RULE]: '---\nalwaysApply: false\n---\nRead memory-bank/ first.\n',
      'CLAUDE.md': 'Use tabs.\n',
    });
    return { folder: project.root, settings: { 'chat.disableAIFeatures': false } };
  });

  it('says so in the sidebar, where one click repairs each', async () => {
    await editor.openSidebar();
    await editor.unfold(/^Agents, none loads/, /^Cursor/);
    await editor.row(/^Cursor, rule not in force/).hover();
    await editor.screenshot('agents');
    for (const agent of [/^Cursor/, /^Claude Code/]) {
      await editor.row(agent).hover();
      await editor.row(agent).getByRole('button', { name: 'Repair' }).click();
      await editor.expectText(editor.row(agent), /tok/);
    }
    await editor.row(/^Agents, 2 of 2/).waitFor();
    await editor.screenshot('agents-repaired');
    assert.match(project.read(RULE), /alwaysApply: true/);
  });

  it('has mb in the terminal', async () => {
    await editor.clearToasts();
    await editor.command('Terminal: Create New Terminal');
    await editor.page.locator('.terminal-wrapper.active .xterm').waitFor();
    await eventually(async () => {
      if (!project.has('said.txt')) await editor.page.keyboard.type('mb status > said.txt\n');
      await editor.page.waitForTimeout(1000);
      assert.match(project.read('said.txt'), /Cursor loads the bank through/);
    });
  });

  it("is among the editor's MCP servers, and starts", async function () {
    if (/^4\.(99|100)\./.test(process.env.MB_CODE_SERVER_VERSION ?? '')) this.skip();
    await editor.command('MCP: List Servers');
    await editor.pick('memory-bank').click();
    await editor.pick('Start Server').click();
    await editor.expectText(editor.page.locator('.part.panel'), /Discovered 5 tools/);
    await editor.screenshot('mcp-server');
  });
});
