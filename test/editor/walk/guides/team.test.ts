import assert from 'node:assert/strict';
import fs from 'node:fs';
import { WITH_TRUE_BANK } from '../../../../scripts/sample/stories.mjs';
import { userLauncherHome } from '../../../../src/node/install/launcher';
import { addStepsOnTwoBranches, sampleWith } from '../../../docs/stories';
import type { Repository } from '../../../support/repository';
import { Workbench } from '../workbench';

describe('the guide to sharing with a team', () => {
  let project: Repository;
  const editor = new Workbench(() => (project = sampleWith(WITH_TRUE_BANK)));
  // The whole walk has one scratch HOME.
  after(() => fs.rmSync(userLauncherHome(), { recursive: true, force: true }));

  it("1. writes the rule for a teammate's agent", async () => {
    await editor.command('Memory Bank: Write Agent Rules');
    await editor.question(/Which agents/).waitFor();
    await editor.pick('Cursor').getByRole('checkbox', { checked: false }).click();
    await editor.screenshot('rules-options');
    await editor.page.locator('.quick-input-widget').getByRole('button', { name: 'OK' }).click();
    await editor.acceptDefault(/Change the rules as shown/);
    await editor.toast(/Wrote .*\.cursor\/rules\/memory-bank\.mdc.*\.agents\/skills/).waitFor();
    assert.match(project.read('.cursor/rules/memory-bank.mdc'), /alwaysApply: true/);
  });

  it('2. offers the merging among the add-ons', async () => {
    await editor.clearToasts();
    await editor.more('Install an Add-on…');
    await editor.pick('Merge the notes with fewer conflicts').click();
    await editor.question(/Install the launcher\?/).waitFor();
  });

  it('3. installs the launcher with it', async () => {
    await editor.pick('Install the launcher').click();
    await editor.toast('.gitattributes').waitFor();
    await editor.screenshot('guide-team');
    assert.ok(fs.existsSync(userLauncherHome()));
  });

  it('4. has git merge two new steps in one place, once that is committed', async () => {
    project.commit();
    addStepsOnTwoBranches(project);
    project.git('merge', '--no-edit', 'moon');
    await editor.row('Print the week on one page').waitFor();
    await editor.row('Show the phase of the moon').waitFor();
  });
});
