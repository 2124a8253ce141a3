import assert from 'node:assert/strict';
import { findBanks } from '../../../src/core/bank/discovery';
import { workOf } from '../../../src/core/recall/work';
import { openProject } from '../../../src/node/project';
import { ACTIVE, PROGRESS } from '../../support/expectations';
import { Folder } from '../../support/repository';

type Case = [name: string, active: string, shown: string[], progress?: string];

function showing(part: 'focus' | 'next', cases: Case[]) {
  for (const [name, active, shown, progress = '# Progress\n'] of cases)
    it(name, async () => {
      const { root } = new Folder({ [ACTIVE]: `# Active\n\n${active}`, [PROGRESS]: progress });
      const [bank] = await findBanks(openProject(root, { git: false }));
      assert.deepEqual(
        workOf(bank)[part].map(({ text }) => text),
        shown,
      );
    });
}

describe('the current focus', () => {
  showing('focus', [
    ['is not the decisions in progress', '## Decisions in progress\n- Use tin\n', []],
    ['is not the decisions for now', '## Decisions for now\n- Use tin\n', []],
    ['is not the decisions in Japanese', '## 現在の焦点\n- 蓋\n## 進行中の決定事項\n- 錫\n', ['蓋']],
    ['is not what works now', '## What works now\n- The whistle\n', []],
    ['may share its heading', '## Current focus and decisions\n- The lid\n', ['The lid']],
    ['may name issues after its colon', '## Focus: the issues page\n', ['the issues page']],
    ['leaves out the decisions below it', '## Focus\nThe lid.\n### Decisions\n- Use tin\n', ['The lid.']],
    [
      'is empty where only decisions stand below it',
      '## Focus\n### Active decisions\n- Use tin\n',
      [],
      '# Progress\n## In progress\n- An old spout\n',
    ],
    ['ends at a label', '## Focus\nThe lid.\n\n**Decisions:**\n\n- Use tin\n', ['The lid.']],
    ['does not start with decisions under a label', '## Focus\n**Decisions:**\n\n- Use tin\n', []],
    [
      'goes on after a lead-in',
      '## Focus\nWe are working on:\n- The lid\n',
      ['We are working on', 'The lid'],
    ],
    [
      'takes its first subheading',
      '## Focus\n### The lid\nIt rattles.\n### Tools\n- A file\n',
      ['The lid', 'It rattles.'],
    ],
    ['prefers the part in progress', '## Focus\n### Features\n- Whistle\n### In progress\n- Lid\n', ['Lid']],
    ['is read from a label', '* **Current Focus:** The lid\n* **Decisions:** Use tin\n', ['The lid']],
    ['is read from a plain line', 'Current focus: the lid.\n\nNotes:\n- Use tin\n', ['the lid.']],
    ['comes from the progress page', '## Notes\nNone.\n', ['Lid'], '# Progress\n## In progress\n- Lid\n'],
    ['is not finished work', '## Notes\nNone.\n', [], '# Progress\n## In progress\n### Lid\n- [x] Hinge\n'],
  ]);
});

describe('the next steps', () => {
  showing('next', [
    ['come from one section', '## Next steps\n- Lid\n## Decisions\n### Next session\n- Tin\n', ['Lid']],
    ['leave out a finished part', '## Next steps\n### Whistle ✅\n- It sounds\n### Later\n- Lid\n', ['Lid']],
    [
      'leave out a finished label',
      '## Next steps\n**Whistle** ✅\n- It sounds\n\n**Lid**\n- Hinge\n',
      ['Hinge'],
    ],
    [
      'leave out what says that it is done',
      '## Next steps\n- **DONE:** Whistle\n- ~~Spout~~\n- Lid\n',
      ['Lid'],
    ],
    ['keep a ticked step, which can be unticked', '## Next steps\n- [x] Whistle\n', ['Whistle']],
    [
      'are not their groups',
      '## Next steps\n1. Short term\n   - Lid\n2. Spout\n   - In tin\n',
      ['Lid', 'Spout'],
    ],
    ['are found below the focus', '## Focus\nTin.\n### Active tasks and next steps\n- Lid\n', ['Lid']],
    ['are read from a label', '* **Next Steps:**\n  1. Lid\n* **Notes:**\n  * Tin\n', ['Lid']],
    [
      'may start with the word update',
      '## Next steps\n- Updated lids need a test\n',
      ['Updated lids need a test'],
    ],
  ]);
});
