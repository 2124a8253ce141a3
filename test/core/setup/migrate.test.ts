import assert from 'node:assert/strict';
import fc from 'fast-check';
import { findBanks } from '../../../src/core/bank/discovery';
import { UserError } from '../../../src/core/base/message';
import { textAfter } from '../../../src/core/changes/plan';
import { planMigration } from '../../../src/core/setup/migrate/migrate';
import { openProject } from '../../../src/node/project';
import { applyPlan } from '../../../src/node/writing/writer';
import { ACTIVE, BRIEF, TECH } from '../../support/expectations';
import { MEMORY, memoryPage } from '../../support/otherTools';
import { runs } from '../../support/properties';
import { Folder, Repository } from '../../support/repository';

async function migrate({ root }: Repository) {
  await applyPlan(root, await planMigration(openProject(root), 'indexed'));
}

describe('planMigration', () => {
  it("refuses to write the index over a page of the user's, also where no page moves there", async () => {
    const project = new Repository({ [BRIEF]: '# Brief\n', [TECH]: '# Tech\n', [MEMORY]: 'My notes.\n' });
    await assert.rejects(migrate(project), /MEMORY\.md already exists/);
    assert.equal(project.read(MEMORY), 'My notes.\n');
  });

  it('moves no tracked page to where git ignores it, and none out of an ignored folder', async () => {
    const pages = { [ACTIVE]: '# Active\n', [TECH]: '# Tech\n' };
    await assert.rejects(
      migrate(new Repository({ ...pages, '.gitignore': 'details/\n' })),
      /drop out of the repository/,
    );
    const hidden = { '.gitignore': 'memory-bank/archive/\n', 'memory-bank/archive/old.md': '# Private\n' };
    await assert.rejects(migrate(new Repository({ ...pages, ...hidden })), /could be committed/);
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

  it('refuses while a second page with a core name would hide the new layout', async () => {
    const project = new Repository({
      [ACTIVE]: '# Active\n',
      [TECH]: 'One.\n',
      'memory-bank/tech_context.md': 'Two.\n',
    });
    await assert.rejects(migrate(project), /memory-bank\/tech_context\.md has the name of a core file/);
  });

  it('refuses a layout in which the bank would no longer be found', async () => {
    const project = new Repository({
      'docs/activeContext.md': '# Active\n',
      'docs/techContext.md': 'One.\n',
    });
    await assert.rejects(migrate(project), /"folder": "docs"/);
    await migrate(project.write({ '.memorybank.json': '{ "folder": "docs" }' }));
    assert.equal(project.read('docs/details/tech.md'), 'One.\n');
  });

  it('leaves a user block as it is, however its markers are spaced', async () => {
    const block = '<!--USER_BLOCK_START-->\n\n## Mine\n\nSee [it](tech.md).\n\n<!--USER_BLOCK_END-->\n';
    const project = new Repository({
      'memory-bank/active.md': `# Active\n\n${block}`,
      'memory-bank/tech.md': '# Tech\n',
    });
    await migrate(project);
    assert.ok(project.read(MEMORY).includes(block));
  });

  it('keeps every line and gives the layout that was asked for, or refuses', async () => {
    const names = `projectbrief productContext systemPatterns techContext activeContext progress tech-context
      01-progress decisionLog brief product architecture patterns tech context active MEMORY _index legacy
      details/brief details/tech details/progress details/design/index details/archive/a archive/a docs/index`;
    const shapes = [
      '# Title @\n\nText @\n\n## Part @\n\n- Item @\n',
      '---\nowner: @\n---\nText @',
      'Title @\n===\n\n```\nCode @\n```\n',
      '# Title @\n\n```\nCode @\n',
      '# Title @\n\n<!-- MACHINE_BLOCK_START -->\n\nText @\n\n<!-- MACHINE_BLOCK_END -->\n\nText @\n',
      '<!-- USER_BLOCK_START -->\nText @\n<!-- USER_BLOCK_END -->\n',
    ];
    const page = fc.tuple(
      fc.constantFrom(...names.split(/\s+/)),
      fc.constantFrom(...shapes),
      fc.constantFrom('\n', '\r\n'),
    );
    const property = fc.asyncProperty(
      fc.constantFrom('memory-bank', 'memory-bank', 'notes'),
      fc.uniqueArray(page, { selector: ([name]) => name, minLength: 1, maxLength: 7 }),
      fc.constantFrom('indexed' as const, 'cline' as const),
      async (dir, pages, to) => {
        let count = 0;
        const files = Object.fromEntries(
          pages.map(([name, shape, ending]) => [
            `${dir}/${name}.md`,
            shape.replaceAll('@', () => `n${count++}n`).replaceAll('\n', ending),
          ]),
        );
        const folder = new Folder(files);
        const open = () => openProject(folder.root, { git: false });
        const plan = await planMigration(open(), to).catch((error) =>
          assert.ok(error instanceof UserError, error),
        );
        if (!plan) return;
        const changed = Object.fromEntries(
          plan.changes.map((change) => [change.path, textAfter(change) ?? null]),
        );
        const after = Object.values({ ...files, ...changed }).join('\n');
        for (const line of Object.values(files).flatMap((text) => text.match(/.*n\d+n/g) ?? []))
          assert.ok(after.includes(line), line);
        folder.write(changed);
        const [bank] = await findBanks(open());
        assert.equal(bank.layout === 'indexed', to === 'indexed');
      },
    );
    await fc.assert(property, runs(7, 150));
  });
});
