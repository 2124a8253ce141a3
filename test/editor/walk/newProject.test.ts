import assert from 'node:assert/strict';
import fs from 'node:fs';
import { Repository } from '../../support/repository';
import { eventually } from '../polling';
import { CODE, CORE_FILES } from '../projects';
import { Workbench } from './workbench';

describe('a project with no bank', () => {
  let project: Repository;
  const editor = new Workbench(() => ({ folder: (project = new Repository(CODE)).root }));
  const initialize = () => editor.sidebar.getByRole('button', { name: 'Initialize Memory Bank' });

  it('shows a welcome view and nothing else', async () => {
    await editor.openSidebar();
    await initialize().waitFor();
    assert.equal(await editor.status.count(), 0);
    assert.equal(await editor.toast(/memory bank/i).count(), 0);
    await editor.screenshot('welcome');
    assert.deepEqual(await editor.palette(), ['Copy Custom Instructions', 'Initialize Memory Bank', 'More…']);
  });

  it('is initialized with Enter alone', async () => {
    await initialize().click();
    await editor.acceptDefault(/Which language/);
    await editor.question(/Which agents/).waitFor();
    await editor.screenshot('initialize-agents');
    await editor.acceptDefault(/Which agents/);
    await editor.row(/^progress\.md/).waitFor();
    assert.deepEqual(fs.readdirSync(project.path('memory-bank')).sort(), CORE_FILES.toSorted());
    assert.match(project.read('memory-bank/projectbrief.md'), /when the water has boiled/);
    assert.ok(project.has('.clinerules/memory-bank.md'));
    assert.ok(!project.has('.cursor'));
    await editor.expectText(editor.status, /\d+ questions are open\. Answer…/);
    assert.equal(fs.readdirSync(project.path('.memory-bank-keeper/verdicts')).length, 1);
  });

  it('offers the open questions to the agent', async () => {
    const button = editor.toast(/left open/).getByRole('button', { name: 'Let My Agent Answer' });
    await button.waitFor();
    await editor
      .toast('Wrote 6 files in memory-bank, .clinerules/memory-bank.md, .memory-bank-keeper/verdicts/')
      .waitFor();
    await editor.screenshot('initialized');
    await button.click();
    await eventually(async () => assert.match(await editor.clipboard(), /projectbrief\.md`, line \d+/));
    await editor.row(/^Waiting for your agent.*to answer the open questions/).waitFor();
    await editor.screenshot('waiting');
    await editor.row(/^Stop waiting/).click();
    await editor.row(/^Waiting for your agent/).waitFor({ state: 'detached' });
  });

  it('now has the everyday commands, and the rest by job under More…', async () => {
    const palette = await editor.palette();
    assert.ok(palette.includes('Update Memory Bank') && !palette.includes('Initialize Memory Bank'));
    await editor.command('Memory Bank: More…');
    await editor.pick('Keep the notes true').waitFor();
    await editor.screenshot('more');
    await editor.question(/What do you want to do/).fill('check in CI');
    await editor.pick('Install an Add-on…').click();
    await editor.pick('Check the notes in CI').waitFor();
    assert.equal(await editor.pick('working standards').count(), 0);
    await editor.screenshot('add-ons');
    await editor.page.keyboard.press('Escape');
  });

  it('gets the rule for Cursor too', async () => {
    await editor.command('Memory Bank: Write Agent Rules');
    await editor.question(/Which agents/).waitFor();
    await editor.pick('Cursor').getByRole('checkbox').click();
    await editor.pick('Skills').getByRole('checkbox').click();
    await editor.screenshot('rules-options');
    await editor.page.locator('.quick-input-widget').getByRole('button', { name: 'OK' }).click();
    await editor.acceptDefault(/Change the rules as shown/);
    await editor.toast('Wrote .cursor/rules/memory-bank.mdc, 6 files in .agents/skills').waitFor();
    assert.match(project.read('.cursor/rules/memory-bank.mdc'), /alwaysApply: true/);
    await editor.screenshot('rules');
  });

  it('is as before once both steps are undone', async () => {
    for (const file of ['.cursor', 'memory-bank']) {
      await editor.clearToasts();
      await editor.command('Memory Bank: Undo Last Change');
      await editor.question(/Undo as shown/).waitFor();
      await editor.page.locator('.monaco-diff-editor .view-line').first().waitFor({ state: 'attached' });
      await editor.screenshot('undo');
      await editor.acceptDefault(/Undo as shown/);
      await editor.toast('Undid').waitFor();
      assert.ok(!project.has(file));
    }
    assert.equal(project.git('status', '--porcelain'), '');
    await initialize().waitFor();
    await eventually(async () =>
      assert.deepEqual(await editor.page.getByRole('tab', { name: /^Preview/ }).count(), 0),
    );
  });

  async function initializeAs(layout: string) {
    await editor.more('Initialize Memory Bank with Options');
    await editor.pick(layout).click();
    await editor.acceptDefault(/Which language/);
    await editor.acceptDefault(/Which agents/);
    await editor.toast(/Wrote \d+ files/).waitFor();
  }

  it('gets the indexed layout as an option, and a rule that leads to it', async () => {
    await editor.clearToasts();
    await initializeAs('Indexed');
    await editor.row(/^MEMORY\.md/).waitFor();
    await editor.page.locator('.tab.active', { hasText: 'MEMORY.md' }).waitFor();
    assert.ok(project.has('memory-bank/details'));
    assert.ok(!project.has('memory-bank/projectbrief.md'));
    assert.match(project.read('.clinerules/memory-bank.md'), /read `memory-bank\/MEMORY\.md`/);
    await editor.screenshot('initialized-indexed');
  });

  it('gets front matter as an option where personal-memory-bank was set up, once that is undone', async () => {
    await editor.clearToasts();
    await editor.command('Memory Bank: Undo Last Change');
    await editor.acceptDefault(/Undo as shown/);
    await editor.toast('Undid').waitFor();
    await editor.clearToasts();
    project.write({ '.pmb-version': '1.2.1\n' });
    await initializeAs('With front matter');
    for (const name of CORE_FILES) assert.match(project.read(`memory-bank/${name}`), /^---\n[^]*authority:/);
    assert.ok(!project.has('memory-bank/MEMORY.md'));
  });
});
