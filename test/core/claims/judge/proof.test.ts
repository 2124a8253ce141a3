// Against git's proof that a file is gone, only the page's structure or words about that very name excuse a line.
import assert from 'node:assert/strict';
import {
  ACTIVE,
  BRIEF,
  expectFindings,
  findingsIn,
  packageJson,
  PATTERNS,
  TECH,
} from '../../../support/expectations';
import { lines, source } from '../../../support/repository';

const GONE = ['src/guard.ts', 'src/latch.ts', 'docs/tasks.md', 'tools/fill.sh', 'tools/sweep.py'];
const KEPT = ['src/main.ts', 'src/cart.ts', 'docs/guide.md', 'tools/ship.sh'];
const HISTORY = [
  Object.fromEntries([...GONE, ...KEPT].map((path) => [path, source(path)])),
  Object.fromEntries(GONE.map((path) => [path, null])),
];

/** Each text gets a section of its own. § is a deleted source file, and ¶ a deleted page. */
function pageOf(texts: string[], isStale: boolean): string {
  const code = (path: string) => (isStale ? `\`«${path}»\`` : `\`${path}\``);
  const sections = texts.map((text) => (text.startsWith('#') ? text : `## Parts\n\n${text}`));
  return `# Notes\n\n${sections.join('\n\n')}\n`
    .replaceAll('§', code('src/guard.ts'))
    .replaceAll('¶', code('docs/tasks.md'));
}

const CASES: Record<string, { page?: string; stale: string[]; fine: string[] }> = {
  'a word of removal': {
    stale: [
      '§ lists deleted users.',
      '§ lists users who were removed.',
      'Run § until it passes.',
      'Run § when a table is dropped.',
      'Deleted users are purged by §.',
      'If a table is dropped, run §.',
      'Use § for removing users.',
      'Antes de commitar, rode §.',
      '§ はユーザーを削除する。',
      '削除処理は § で行う。',
      '§ 删除过期用户。',
      '提交之前运行 §。',
    ],
    fine: [
      '§ and its tests were removed.',
      '§ and unused helpers were removed.',
      '§, which was removed last year, had a cache.',
      '§ (deprecated wrapper)',
      '§: logic moved elsewhere',
      '§ is no longer used.',
      'Removed the health check §.',
      'The removed files are §.',
      'Previously, the check was in §.',
      'After the rewrite we deleted §.',
      '§ は削除されました。',
      '§ の代わりに `src/main.ts` を使う。',
      '以前は § を使用していた。',
      '§ 已被删除。',
      '§ 迁移到新模块。',
      '§ больше не используется.',
    ],
  },
  'a disowning word': {
    stale: [
      'Never delete §.',
      'Avoid editing §.',
      'Do not commit without running §.',
      'Instead of filters, § checks requests.',
      'To remove users, run §.',
    ],
    fine: ['Never use the old §.', 'Use a filter instead of §.', 'Old path: §', 'Do not use §.'],
  },
  'a word of work': {
    page: '.clinerules',
    stale: [
      '- 各タスク終了時に ¶ ファイルを更新する',
      '- 作業が完了したら ¶ を更新してください。',
      '- 変更した場合は ¶ に記録',
      '- 为了保持同步，更新 ¶。',
      '- Fixed costs are summed in §.',
      '- Built-in themes come from §.',
      '- We agreed that routes go in §.',
      '- Short-lived keys: §',
    ],
    fine: ['- 型を追加し、§ を修正しました。', '- 已添加 §。', '- 修复了 §。', '- Added paging to §.'],
  },
  'a word of work in a journal': {
    page: ACTIVE,
    stale: ['- タスク完了後に ¶ を更新する', '- Sign-in is implemented in §.', '- § lists completed orders.'],
    fine: [
      '- Then fixed §.',
      '- § を追加',
      '- § に読了時間を追加。',
      '- §: paging added',
      '- Work on § is done.',
    ],
  },
  'an arrow or a mark': {
    stale: ['§ → `src/main.ts` → `src/cart.ts`', '⛔ Never edit §.'],
    fine: ['§ → `src/main.ts`', '✗ §'],
  },
  'an example': {
    page: 'AGENTS.md',
    stale: [
      'There are helpers such as:\n\n- `«fill.sh»`\n- `«sweep.py»`',
      'There are helpers such as: `«fill.sh»`, `«sweep.py»`.',
      'Read a guide like ¶ first.',
      '## When you test\n\nStart `«fill.sh»` first.',
      '## Example layout\n\n```\nsrc/\n├── main.ts\n├── cart.ts\n└── «guard.ts»\n```',
    ],
    fine: [
      'File names are verbs, e.g. `sweep.py`.',
      '## Naming\n\n- Scripts: `fill.sh`',
      'Example ¶:\n\n```\n# Title\n```',
      '## Example layout\n\n```\nsrc/\n├── one.ts\n├── two.ts\n└── guard.ts\n```',
    ],
  },
  'a word of making, of many or of another place': {
    page: 'AGENTS.md',
    stale: [
      'Install: `bash «tools/fill.sh»`',
      'Run `«fill.sh»` before each commit.',
      '¶ explains generated code.',
      'In this repo, § checks requests.',
    ],
    fine: ['Create §.', 'Each plugin has its own `guard.ts`.', '¶ is generated.'],
  },
  'a heading over steps': {
    page: 'AGENTS.md',
    stale: [
      '## How to build\n\n- §',
      '## Definition of done\n\n- §',
      '## Removing a plugin\n\n- §',
      '## タスク完了時\n\n- §',
      'To add a route:\n\n- §',
      'Next, open these:\n\n- §',
      '## Review checklist\n\n- [ ] § has a test',
      '- [ ] Run §',
    ],
    fine: [
      '## Features to add\n\n- §',
      '## Done\n\n- §',
      'These were removed in May:\n\n- §',
      'These were removed when we moved:\n\n- §',
      '- [ ] Test §',
    ],
  },
};

describe('proof that a name is gone', () => {
  for (const [name, { page = PATTERNS, stale, fine }] of Object.entries(CASES)) {
    it(`outranks ${name} that is about something else`, async () => {
      const { findings } = await expectFindings('stale-', {
        history: HISTORY,
        bank: { [page]: pageOf(stale, true) },
      });
      assert.ok(findings.every(({ text }) => text.includes('was deleted')));
    });

    it(`yields to ${name} that is about that name`, async () => {
      await expectFindings('stale-', { history: HISTORY, bank: { [page]: pageOf(fine, false) } });
    });
  }

  it('outranks an idle "no" beside a version', async () => {
    await expectFindings('stale-', {
      history: ['^17.0.0', '^19.0.0'].map((react) => ({
        'package.json': packageJson({ dependencies: { react } }),
      })),
      bank: {
        [TECH]: lines(
          '## Stack',
          '- «React 17» no frontend',
          '- «React 17» with no classes',
          '- React 17 compatible',
        ),
      },
    });
  });

  it('is an info where a product has a hint far from it, and nothing where it is talked about', async () => {
    await expectFindings('stale-', {
      history: [{ react: '^19.0.0', redux: '^5.0.0' }, { react: '^19.0.0' }].map((dependencies) => ({
        'package.json': packageJson({ dependencies }),
      })),
      bank: {
        [TECH]: lines(
          '## Notes',
          '- If needed, the cart of each visitor is read from ‹Redux› at the till.',
          '- A store such as Redux has actions.',
        ),
      },
    });
  });

  it('is not hidden from a link by the moved file itself', async () => {
    const { findings } = await expectFindings('stale-', {
      history: [
        { 'sweep.py': source('sweep'), 'lib/fill.py': source('fill'), 'app/ship.py': source('ship') },
        { 'sweep.py': null, lib: null, 'app/sweep.py': source('sweep'), 'app/lib/fill.py': source('fill') },
      ],
      bank: {
        '.cursor/rules/layout.mdc': lines(
          '---',
          'alwaysApply: true',
          '---',
          '- [sweep.py](mdc:«sweep.py»)',
          '- [fill.py](mdc:«lib/fill.py»)',
          '- [ship.py](mdc:app/ship.py)',
        ),
        'AGENTS.md': lines('- [The sweeper](«sweep.py»)', '- `sweep.py` sweeps.'),
      },
    });
    assert.ok(findings.every(({ text }) => text.includes('was moved to app/')));
  });

  it('rewrites no line of a journal that has a word of work', async () => {
    const { repository } = await expectFindings('stale-', {
      history: [
        { 'src/guard.ts': source('guard') },
        { 'src/guard.ts': null, 'src/gate.ts': source('guard') },
      ],
      bank: {
        [ACTIVE]: pageOf(
          ['## Current focus\n\n- § with all six of its small helper functions got written'],
          true,
        ),
      },
    });
    const [{ fixes }] = await findingsIn(repository, 'stale-');
    assert.ok(fixes.length > 0 && fixes.every(({ safe }) => !safe));
  });
});

describe('a file that never was, in a brief or a journal', () => {
  it('is reported only among files that are there', async () => {
    await expectFindings('stale-', {
      history: HISTORY,
      bank: {
        [BRIEF]: lines(
          '# Brief',
          '',
          'It ships with a `Dockerfile`.',
          '',
          '## Parts',
          '',
          '`src/refunds.ts`',
        ),
        [ACTIVE]: lines(
          '## Current focus',
          '- Working on `src/carts.ts`',
          '## Key files',
          '- `src/main.ts`',
          '- `src/cart.ts`',
          '- `«src/refunds.ts»`',
        ),
      },
    });
  });
});
