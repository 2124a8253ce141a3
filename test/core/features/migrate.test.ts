import assert from 'node:assert/strict';
import { planMigration } from '../../../src/core/features/migrate';
import { openProject } from '../../../src/node/project';
import { applyPlan } from '../../../src/node/writer';
import { BRIEF, TECH } from '../../support/expectations';
import { MEMORY, memoryPage } from '../../support/otherTools';
import { Repository } from '../../support/repository';

async function migrate({ root }: Repository) {
  await applyPlan(root, await planMigration(openProject(root), 'indexed'));
}

describe('planMigration', () => {
  it("refuses to write the index over a page of the user's, also where no page moves there", async () => {
    const project = new Repository({ [BRIEF]: '# Brief\n', [TECH]: '# Tech\n', [MEMORY]: 'My notes.\n' });
    await assert.rejects(migrate(project), /MEMORY\.md already exists/);
    assert.equal(project.read(MEMORY), 'My notes.\n');
  });

  it("keeps the older layout's brief when the active page is an index already", async () => {
    const project = new Repository({
      'memory-bank/brief.md': '# Brief\n\nA quick kettle.\n',
      'memory-bank/active.md': memoryPage(),
    });
    await migrate(project);
    assert.equal(project.read(MEMORY), memoryPage());
    assert.equal(project.read('memory-bank/details/brief.md'), '# Brief\n\nA quick kettle.\n');
  });
});
