import assert from 'node:assert/strict';
import fs from 'node:fs';
import { SERVER, WITHOUT_BANK } from '../../../../scripts/sample/stories.mjs';
import { sampleWith } from '../../../docs/stories';
import { PATTERNS } from '../../../support/expectations';
import type { Repository } from '../../../support/repository';
import { eventually } from '../../polling';
import { CORE_FILES } from '../../projects';
import { Workbench } from '../workbench';

describe('the guide to starting', () => {
  let project: Repository;
  const editor = new Workbench(() => ({ folder: (project = sampleWith(WITHOUT_BANK)).root }));
  const initialize = () => editor.sidebar.getByRole('button', { name: 'Initialize Memory Bank' });

  it('1. shows a welcome view and nothing else', async () => {
    await editor.openSidebar();
    await initialize().waitFor();
    assert.equal(await editor.status.count(), 0);
    assert.equal(await editor.toast(/memory bank/i).count(), 0);
    await editor.screenshot('welcome');
    assert.deepEqual(await editor.palette(), ['Copy Custom Instructions', 'Initialize Memory Bank', 'More…']);
  });

  it('2. is initialized with Enter alone', async () => {
    await initialize().click();
    await editor.acceptDefault(/Which language/);
    await editor.question(/Which agents/).waitFor();
    await editor.screenshot('initialize-agents');
    await editor.acceptDefault(/Which agents/);
    await editor.row(/^progress\.md/).waitFor();
    assert.deepEqual(fs.readdirSync(project.path('memory-bank')).sort(), CORE_FILES.toSorted());
    assert.match(project.read('memory-bank/projectbrief.md'), /when the tide is low enough/);
    assert.ok(project.has('.clinerules/memory-bank.md'));
    assert.ok(!project.has('.cursor'));
    assert.equal(fs.readdirSync(project.path('.memory-bank-keeper/verdicts')).length, 1);
  });

  it('3. offers the open questions to the agent', async () => {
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
    project.commit({}, 'Start a memory bank');
  });

  it('4. says how the notes stand, and who loads them', async () => {
    await editor.row(/^9 questions are open\. Answer…/).waitFor();
    await editor.expectText(editor.status, /9 questions are open\. Answer…/);
    await editor.row(/^Loaded, by Cline/).waitFor();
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

  it('5. says that lines are wrong once a file has moved, and fixes them by keyboard', async () => {
    await editor.clearToasts();
    project.git('mv', SERVER, 'src/main.ts');
    project.git('commit', '-qm', 'Rename the server');
    await editor.row('2 lines are wrong. Fix…').click();
    await editor.overview.locator('h1:focus').waitFor();
    for (const key of ['Enter', 'Enter', 'w']) await editor.page.keyboard.press(key);
    await editor.overview.getByRole('heading', { name: 'Your decisions are written' }).waitFor();
    assert.deepEqual(project.read(PATTERNS).match(/(?:server|main)\.ts/g), ['main.ts', 'main.ts']);
    await editor.page.keyboard.press('Escape');
    await editor.page.locator('.tab', { hasText: 'Review Findings' }).waitFor({ state: 'detached' });
  });

  it('6. asks the agent to write down what has changed', async () => {
    await editor.command('Memory Bank: Update Memory Bank');
    await eventually(async () =>
      assert.match(await editor.clipboard(), /^Update the memory bank[^]*Rename the server/),
    );
    await editor.row(/^Stop waiting/).click();
    await editor.row(/^Waiting for your agent/).waitFor({ state: 'detached' });
  });

  it('is as before once the fix and then the bank are undone', async () => {
    // Back to before the two commits, with the bank still on disk.
    project.git('reset', '-q', 'HEAD~2');
    project.write({ 'src/main.ts': null }).git('restore', SERVER);
    for (const isBankLeft of [true, false]) {
      await editor.clearToasts();
      await editor.command('Memory Bank: Undo Last Change');
      await editor.question(/Undo as shown/).waitFor();
      await editor.page.locator('.monaco-diff-editor .view-line').first().waitFor({ state: 'attached' });
      await editor.screenshot('undo');
      await editor.acceptDefault(/Undo as shown/);
      await editor.toast('Undid').waitFor();
      assert.equal(project.has('memory-bank'), isBankLeft);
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

  it('waits for the agent no longer once that is undone', async () => {
    await editor
      .toast(/left open/)
      .getByRole('button', { name: 'Let My Agent Answer' })
      .click();
    await editor.row(/^Waiting for your agent/).waitFor();
    await editor.clearToasts();
    await editor.command('Memory Bank: Undo Last Change');
    await editor.acceptDefault(/Undo as shown/);
    await editor.toast('Undid').waitFor();
    // The welcome shows only while the view has no row.
    await initialize().waitFor();
  });

  it('gets front matter as an option where personal-memory-bank was set up', async () => {
    await editor.clearToasts();
    project.write({ '.pmb-version': '1.2.1\n' });
    await initializeAs('With front matter');
    for (const name of CORE_FILES) assert.match(project.read(`memory-bank/${name}`), /^---\n[^]*authority:/);
    assert.ok(!project.has('memory-bank/MEMORY.md'));
    await editor.row(/^progress\.md/).waitFor();
    assert.equal(await editor.row(/^(?:Waiting for your agent|Your agent's changes)/).count(), 0);
  });
});
