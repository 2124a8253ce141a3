import assert from 'node:assert/strict';
import { addStandIns } from '../../support/linksAsText';
import type { Repository } from '../../support/repository';
import { logOf, PROGRESS, TECH, trueProject } from '../projects';
import { Workbench } from './workbench';

describe('a project with an ignored archive and a link checked out as text', () => {
  let project: Repository;
  const editor = new Workbench(() => {
    project = trueProject({
      [PROGRESS]: logOf(120),
      '.memorybank.json': '{ "budget": 1500 }',
      '.gitignore': 'archive/\n',
      'docs/stack.md': '# Tech\n\n<<<<<<< ours\nKettles\n=======\nUrns\n>>>>>>> theirs\n',
    });
    return addStandIns(project, { [TECH]: '../docs/stack.md' });
  });

  it("shows the page's problems in the file that the link leads to", async () => {
    await editor.status.waitFor();
    await editor.command('View: Focus Problems');
    await editor.expectText(editor.page.locator('.markers-panel'), /stack\.md[^]*conflict/);
  });

  it('refuses to compact, before any preview', async () => {
    await editor.command('Memory Bank: Compact Memory Bank');
    await editor.toast(/would drop out of the repository/).waitFor();
    assert.equal(project.git('status', '--porcelain', '--ignored', 'memory-bank'), '');
  });
});
