import assert from 'node:assert/strict';
import path from 'node:path';
import { killedAt } from '../../support/killing';
import type { Repository } from '../../support/repository';
import { eventually } from '../polling';
import { trueProject } from '../projects';
import { Workbench } from './workbench';

const CLI = path.join(__dirname, '../../../dist/cli.js');

describe('a project that is opened after an interrupted migration', () => {
  let project: Repository;
  const editor = new Workbench(() => {
    project = trueProject();
    killedAt(CLI, project, 'memory-bank/projectbrief.md', 'migrate', '--to', 'indexed', '--yes');
    return project;
  });

  it('says so, counts it as a problem, and refuses to write', async () => {
    await editor.toast(/"Migrate to the indexed layout" was interrupted/).waitFor();
    await editor.command('Memory Bank: Compact Memory Bank');
    const refusal = editor.toast(/Nothing else is written until it is undone\./);
    await refusal.getByRole('button', { name: 'Undo Last Change' }).waitFor();
    await editor.screenshot('refusal-with-button');
    await editor.command('View: Focus Problems');
    await editor.expectText(editor.page.locator('.markers-panel'), /was interrupted/);
  });

  it('takes it back from the refusal', async () => {
    await editor.command('Notifications: Show Notifications');
    await editor.page
      .locator('.notifications-center .notification-list-item', { hasText: 'Nothing else is written' })
      .getByRole('button', { name: 'Undo Last Change' })
      .click();
    await editor.acceptDefault(/Undo as shown/);
    await eventually(() => assert.equal(project.git('status', '--porcelain'), ''));
    await editor.expectText(editor.page.locator('.markers-panel'), /^(?![^]*was interrupted)/);
  });
});
