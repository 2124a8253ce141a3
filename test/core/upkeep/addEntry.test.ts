import assert from 'node:assert/strict';
import { textAfter } from '../../../src/core/changes/plan';
import { planEntry, type NewEntry } from '../../../src/core/upkeep/addEntry/addEntry';
import { openProject } from '../../../src/node/project';
import { ACTIVE, PATTERNS, PROGRESS } from '../../support/expectations';
import { Folder, type FileSet } from '../../support/repository';

async function recorded(files: FileSet, entry: Partial<NewEntry>) {
  const { changes } = await planEntry(openProject(new Folder(files).root, { git: false }), {
    text: 'New',
    ...entry,
  });
  return Object.fromEntries(changes.map((change) => [change.path, textAfter(change)]));
}

describe('recording an entry', () => {
  it('spaces several items as their list does', async () => {
    const page = '## Next Steps\n\n1. One\n\n2. Two\n';
    assert.deepEqual(await recorded({ [ACTIVE]: page }, { kind: 'next-step', text: '- A\n- B' }), {
      [ACTIVE]: `${page}\n3. A\n\n4. B\n`,
    });
  });

  it('marks an entry as done in a list of what works', async () => {
    for (const mark of ['[x]', '✅']) {
      const page = `## What Works\n\n- ${mark} One\n`;
      assert.deepEqual(await recorded({ [ACTIVE]: '', [PROGRESS]: page }, { section: 'What Works' }), {
        [PROGRESS]: `${page}- ${mark} New\n`,
      });
    }
  });

  it('is not repeated in any form that it took', async () => {
    const entry = { kind: 'next-step', text: 'Use a | b' } as const;
    for (const body of ['| Task |\n|-|\n| One |', 'One.\n\nTwo.', '- ⬜ One', '- One\n\n- Two']) {
      const once = await recorded({ [ACTIVE]: `## Next Steps\n\n${body}\n` }, entry);
      assert.match(once[ACTIVE]!, /Use a \\?\| b/);
      assert.deepEqual(await recorded(once, entry), {}, body);
    }
  });

  // ¶ marks where the addition goes.
  const pages: [name: string, page: string, added: string][] = [
    [
      'continues a task list',
      '## Next Steps\n\n* [x] Old\n  * Detail¶\n\nA closing word.\n\n## Other\n',
      '\n* [ ] New',
    ],
    [
      'counts on',
      '## Immediate next steps\r\n1. One\r\n2. Two\r\n\r\n   ```sh\r\n   make\r\n   ```¶\r\n',
      '\r\n3. New',
    ],
    ['keeps a loose list loose', '## Next Steps\r\n\r\n+ One\r\n\r\n+ Two¶\r\n', '\r\n\r\n+ New'],
    ['follows the last list only', '## Next Steps\n\n- One\n\n- Two\n\nThen:\n\n* Three¶\n', '\n* New'],
    ['numbers every item alike where the list does', '## Next Steps\n\n1) One\n1) Two¶\n', '\n1) New'],
    ['keeps the width of a number', '## Next Steps\n\n07.  One\n08.  Two¶\n', '\n09.  New'],
    ['takes the mark of an open step', '## Next Steps\n\n- ⬜ One\n- ✅ Two¶\n', '\n- ⬜ New'],
    ['never takes the mark of a finished step', '## Next Steps\n\n- ✅ One¶\n', '\n- New'],
    [
      "starts a list as the page's others start",
      '## Focus\n*   One\n\n## Next Steps¶\n\n## Other\n',
      '\n*   New',
    ],
    ["adds a section in the page's manner", '# Active\n\n## Focus\n* One¶\n', '\n\n## Next Steps\n* New'],
    [
      'adds no blank line to a page without any',
      '## Focus\n- One\n## Notes\n- Two¶\n',
      '\n## Next Steps\n- New',
    ],
    [
      'stands above the subsections, in the style of their lists',
      '## Next Steps¶\n\n### Soon\n\n* [x] One\n\n### Later\n\n* [ ] Two\n',
      '\n\n* [ ] New',
    ],
    [
      'adds a row to a table of steps',
      '## Next Steps\n\n| # | Task | Who |\n|-|-|-|\n| 1 | One | Ann |¶\n',
      '\n| 2 | New | |',
    ],
    [
      'keeps out of the table of what is done',
      '## Next Steps\n\n| Task |\n|-|\n| One |¶\n\n**Done:**\n\n| Task |\n|-|\n| New |\n',
      '\n| New |',
    ],
    [
      'keeps out of a table that is folded away',
      '## Next Steps\n\n| Task |\n|-|\n| One |¶\n\n<details>\n\n| Task |\n|-|\n| Old |\n\n</details>\n',
      '\n| New |',
    ],
    [
      'starts a list above a table of what is done',
      '## Next Steps¶\n\nDone:\n\n| Task |\n|-|\n| Old |\n',
      '\n\n- New',
    ],
    [
      'adds a step whose row is marked as done',
      '## Next Steps\n\n| Task | State |\n|-|-|\n| New | ✅ Done |¶\n',
      '\n| New | |',
    ],
    ['adds a paragraph among paragraphs', '## Next Steps\n\nOne.\n\nTwo.¶\n\n## Other\n', '\n\nNew'],
    ['starts a list under prose', '## 次のステップ\nWords.¶\n### Later\n', '\n\n- New\n'],
    ['starts a list under a table', '## Next Steps\n\n| A |\n| - |¶\n', '\n\n- New'],
    ['keeps a table without outer bars whole', '## Next Steps\n\nA | B\n--|--¶\n', '\n\n- New'],
    ['keeps a table in the last item whole', '## Next Steps\n\n- Old\n\n  | A |\n  | - |¶\n', '\n- New'],
    ['adds the section', '# Active\n\n## Next.js\n\nWords.¶', '\n\n## Next Steps\n\n- New'],
    [
      "stays out of the user's block",
      '<!-- MACHINE_BLOCK_START -->\n\n## Focus\n\nWords.¶\n\n<!-- MACHINE_BLOCK_END -->\n\n<!-- USER_BLOCK_START -->\n\n## Next Steps\n\n<!-- USER_BLOCK_END -->\n',
      '\n\n## Next Steps\n\n- New',
    ],
    [
      'knows the blocks however their markers are spaced',
      '<!--MACHINE_BLOCK_START-->\n\nWords.¶\n\n<!--MACHINE_BLOCK_END-->\n\n<!--USER_BLOCK_START-->\n\n## Next Steps\n\n<!--  USER_BLOCK_END-->\n',
      '\n\n## Next Steps\n\n- New',
    ],
    [
      "does not take the end of a generated block for the end of the user's",
      '<!-- USER_BLOCK_START -->\n\n<!-- memory-bank:begin -->\n<!-- memory-bank:end -->\n\n## Next Steps\n\n<!-- USER_BLOCK_END -->¶\n',
      '\n\n## Next Steps\n\n- New',
    ],
    ['keeps out of the list of what is done', '## Next Steps\n\n- Old¶\n\n**Done:**\n\n- Older\n', '\n- New'],
    ['adds a step that was ticked before', '## Next Steps\n\n- [x] New¶\n', '\n- [ ] New'],
    ['adds a step that is listed as done', '## Next Steps\n\n- Old¶\n\n**Done:**\n\n- New\n', '\n- New'],
    ['continues an indented list', '## Next Steps\n\n  - Old\n    - Detail¶\n', '\n  - New'],
    [
      'takes a bold line for a heading',
      '# Active\n\n**Next steps:**\n\n- Old¶\n\n**Notes**\n\n- Other\n',
      '\n- New',
    ],
    [
      'takes a bold item for a heading',
      '# Active\n\n* **Next Steps:**\n  1. Old¶\n* **Notes:**\n  * Other\n',
      '\n  2. New',
    ],
    ['finds a first section of level one', '# Next Steps\n\n- Old¶\n\n# Notes\n', '\n- New'],
    [
      'adds a section beside those of level one',
      '# Active\n\n# Completed\n\n- Old¶\n',
      '\n\n# Next Steps\n\n- New',
    ],
    [
      'passes over closed sections',
      '# Active\n\n## Next Steps (done)\n\n## Last session\n\n### Next steps¶\n',
      '\n\n## Next Steps\n\n- New',
    ],
    [
      'adds a section above an unclosed comment',
      '# Active\n\nWords.¶\n\n<!-- old notes\n\n## Next Steps\n',
      '\n\n## Next Steps\n\n- New',
    ],
    [
      'adds a section above one that never ends',
      '# Active¶\n\n## Notes\n\n```\ncode\n',
      '\n\n## Next Steps\n\n- New',
    ],
    ['adds an item above an unclosed fence', '## Next Steps\n\n- Old¶\n\n```\ncode\n', '\n- New'],
    [
      'does not count what a comment hides',
      '## Next Steps\n\n- Old¶\n\nWords <!-- and\n\n- New\n\n-->\n',
      '\n- New',
    ],
    [
      'stays out of a long footnote',
      '## Next Steps\n\n- Old[^1]¶\n\n[^1]: A note that\ngoes on.\n\n  - And on\n',
      '\n- New',
    ],
  ];
  for (const [name, page, added] of pages) {
    it(name, async () => {
      const after = page.replace('¶', added);
      assert.deepEqual(await recorded({ [ACTIVE]: page.replace('¶', '') }, { kind: 'next-step' }), {
        [ACTIVE]: after,
      });
      assert.deepEqual(await recorded({ [ACTIVE]: after }, { kind: 'next-step' }), {});
    });
  }

  it('prefers the page that has the section, and writes a new heading in the language of the bank', async () => {
    const files = {
      [ACTIVE]: '# 現在の状況\n\n## Active Decisions\n',
      [PATTERNS]: '# パターン\n',
      [PROGRESS]: '# 進捗です\n',
    };
    assert.deepEqual(Object.keys(await recorded(files, { kind: 'decision' })), [ACTIVE]);
    assert.deepEqual(await recorded(files, { kind: 'known-issue' }), {
      [PROGRESS]: '# 進捗です\n\n## 既知の問題\n\n- New\n',
    });
  });

  it('finds a section however its heading is decorated', async () => {
    for (const heading of [
      '## 🚀 Next Steps ✨',
      '## ℹ️ NEXT STEPS:',
      '## :rocket: Next Steps',
      '## **Next** *Steps*',
      '## __Next Steps__',
      '## 3. Next Steps',
      '### 2.1 Next steps ###',
      '## IV. Next Steps',
      '## 3️⃣ Next Steps',
      '## ③ Next Steps',
      '## Next Steps (2 of 5 completed)',
      '## Next Steps (before the release)',
      '## Next Steps – March 3, 2026',
      '## Next Steps 2026-03-03',
      '## [2026-03-03] Next Steps',
      '## Next Steps: the lid',
      'Next Steps\n----------',
      '## [Next Steps](plan.md)',
      '## [Next Steps][plan]',
      '## Next Steps {#plan}',
      '## <a id="plan"></a>Next&nbsp;Steps',
      '## Next Steps <!-- keep short -->',
      '## ３．Ｎｅｘｔ　Ｓｔｅｐｓ（今週）',
      '## 【Next Steps】',
      '## 三、下一步 (Next Steps)',
      '##Next Steps',
      '##　Next Steps',
      '<h2 align="center">Next Steps</h2>',
      '**Next Steps**',
    ]) {
      const page = (added: string) => `# Active\n\n${heading}\n\n- Old\n${added}\n## Other\n`;
      for (const entry of [{ kind: 'next-step' as const }, { section: 'Next Steps' }])
        assert.deepEqual(
          await recorded({ [ACTIVE]: page('') }, entry),
          { [ACTIVE]: page('- New\n') },
          heading,
        );
    }
  });

  it('sheds the decoration of a name that is asked for, but not its words', async () => {
    const page = '# Active\n\n## Phase 2 (API)\n\n## 1.2 Release\n\n## Risks & Costs\n';
    for (const section of ['🔥 4. Risks and costs:', 'Risks & Costs (2026-03-03)'])
      assert.deepEqual(await recorded({ [ACTIVE]: page }, { section }), { [ACTIVE]: `${page}\n- New\n` });
    for (const section of ['Phase 2 (web)', 'Phase 3', '1.3 Release', 'API'])
      assert.deepEqual(await recorded({ [ACTIVE]: page }, { section }), {
        [ACTIVE]: `${page}\n## ${section}\n\n- New\n`,
      });
  });

  it('takes recent decisions and a log of them for open sections', async () => {
    for (const heading of ['Recent Decisions', 'Decision Log']) {
      const page = `# Active\n\n## ${heading}\n`;
      assert.deepEqual(await recorded({ [ACTIVE]: page }, { kind: 'decision' }), {
        [ACTIVE]: `${page}\n- New\n`,
      });
    }
  });

  it("adds the items of a list side by side, in the section's style, and only those that it lacks", async () => {
    const page = '# Active\n\n## Notes\n\n1. [ ] Old\n';
    const after = { [ACTIVE]: `${page}2. [ ] One\n   - Detail\n3. [ ] Two\n` };
    for (const text of [
      '- One\n  - Detail\n- Two',
      '\n  * One\r\n    - Detail\r\n\r\n  * Old\r\n  * Two\r\n',
      '1. One\n   - Detail\n2. Two',
      '• One\n  - Detail\n• Two',
    ]) {
      assert.deepEqual(await recorded({ [ACTIVE]: page }, { section: 'Notes', text }), after, text);
      assert.deepEqual(await recorded(after, { section: 'Notes', text }), {}, text);
    }
  });

  it('refuses an entry that would close a comment, or that has no place outside one', async () => {
    const page = '# Active\n\nType <!-- to start one.\n\n## Notes\n';
    await assert.rejects(
      recorded({ [ACTIVE]: page }, { section: 'Notes', text: 'A --> B' }),
      /would not show/,
    );
    await assert.rejects(
      recorded({ [ACTIVE]: '# Active\n\n<pre>\nWords\n' }, { kind: 'learning' }),
      /would not show/,
    );
  });

  it('keeps several lines inside their item', async () => {
    const after = await recorded(
      { [ACTIVE]: '# Active\n\n## Notes\n' },
      { section: '## notes', text: 'One\n# Two\n\nThree' },
    );
    assert.deepEqual(after, { [ACTIVE]: '# Active\n\n## Notes\n\n- One\n  \\# Two\n\n  Three\n' });
  });

  for (const [name, text, added] of [
    [
      'leaves code as it is',
      'Run:\n```sh\n# as root\n---\n```\n# Then',
      '[ ] Run:\n  ```sh\n  # as root\n  ---\n  ```\n  \\# Then',
    ],
    [
      'closes a fence that the entry leaves open',
      'Run:\n~~~~\n# as root',
      '[ ] Run:\n  ~~~~\n  # as root\n  ~~~~',
    ],
    ['puts no box in front of a fence', '```sh\nmake\n```', '```sh\n  make\n  ```'],
    ['tells entries apart by a sign', 'Split at n - 1 on \\t', '[ ] Split at n - 1 on \\t'],
    ['tells entries apart by a backslash', 'Split at n + 1 on t', '[ ] Split at n + 1 on t'],
  ]) {
    it(name, async () => {
      const page = '# Active\n\n## Notes\n\n- [ ] Split at n + 1 on \\t\n';
      const after = { [ACTIVE]: `${page}- ${added}\n` };
      assert.deepEqual(await recorded({ [ACTIVE]: page }, { section: 'Notes', text }), after);
      assert.deepEqual(await recorded(after, { section: 'Notes', text }), {});
    });
  }

  it("keeps the signs in a section's name", async () => {
    const page = '# Active\n\n## C++\n';
    for (const section of ['C#', '#1 priority'])
      assert.deepEqual(await recorded({ [ACTIVE]: page }, { section }), {
        [ACTIVE]: `${page}\n## ${section}\n\n- New\n`,
      });
  });

  it('refuses an empty entry, and a page that ends in a fence', async () => {
    await assert.rejects(recorded({ [ACTIVE]: '# Active\n' }, { kind: 'learning', text: ' ' }), /empty/);
    await assert.rejects(recorded({ [ACTIVE]: '# Active\n```\ncode\n' }, { kind: 'learning' }), /code fence/);
  });
});
