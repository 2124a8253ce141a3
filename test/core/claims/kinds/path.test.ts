import path from 'node:path';
import assert from 'node:assert/strict';
import fs from 'node:fs';
import {
  ACTIVE,
  BRIEF,
  build,
  expectFindings,
  findingsIn,
  fixSafely,
  packageJson,
  PATTERNS,
  PROGRESS,
  TECH,
  unmarked,
  type Scenario,
} from '../../../support/expectations';
import { lines, Repository, source } from '../../../support/repository';

const expectPaths = (scenario: Scenario) => expectFindings('stale-', scenario);

/** `mb check --fix` must make exactly these replacements, and nothing on a second run. */
async function expectFixed(scenario: Scenario, file: string, replacements: [string, string][]) {
  const result = await expectPaths(scenario);
  const expected = replacements.reduce(
    (text, [from, to]) => text.replace(from, to),
    unmarked(scenario.bank[file]),
  );
  for (const run of ['first', 'second']) {
    await fixSafely(result.repository);
    assert.equal(result.repository.read(file), expected, `${run} run`);
  }
  return result;
}

describe('stale-path', () => {
  it('follows a rename and a chain of them, and reports a deletion', async () => {
    const { repository, findings } = await expectFixed(
      {
        history: [
          {
            'src/guard.ts': source('guard'),
            'src/list.ts': source('list'),
            'src/ledger.ts': source('ledger'),
            'src/main.ts': source('main'),
          },
          {
            'src/guard.ts': null,
            'src/auth/gate.ts': source('guard'),
            'src/list.ts': null,
            'src/pager.ts': source('list'),
          },
          { 'src/pager.ts': null, 'src/ui/table.ts': `${source('list')}// sorted\n`, 'src/ledger.ts': null },
        ],
        bank: {
          [PATTERNS]: lines(
            '# System Patterns',
            '',
            '## Modules',
            '- `src/main.ts` starts the app.',
            '- `«src/guard.ts»` checks every request.',
            '- Rows are drawn by [the list](«../src/list.ts»).',
            '- Balances are kept in «src/ledger.ts».',
          ),
        },
      },
      PATTERNS,
      [
        ['src/guard.ts', 'src/auth/gate.ts'],
        ['../src/list.ts', '../src/ui/table.ts'],
      ],
    );
    const when = (commit: string) => repository.git('log', '-1', '--abbrev=7', '--format=%h (%as)', commit);
    assert.deepEqual(
      findings.map(({ text }) => text),
      [
        `src/guard.ts was renamed to src/auth/gate.ts in ${when('HEAD~')}.`,
        `src/list.ts was renamed to src/ui/table.ts in ${when('HEAD~')}.`,
        `src/ledger.ts was deleted in ${when('HEAD')}.`,
      ],
    );
  });

  it('follows a rename that is not committed yet, staged or not', async () => {
    const { repository } = await expectFixed(
      {
        history: [{ 'src/cart.ts': source('cart'), 'src/main.ts': source('main') }],
        uncommitted: {
          'src/cart.ts': null,
          'src/basket.ts': source('cart'),
          'src/fresh.ts': source('fresh'),
        },
        bank: {
          [PATTERNS]: lines(
            '# System Patterns',
            '',
            '- `«src/cart.ts»` holds the totals.',
            '- `src/fresh.ts` holds the offers.',
          ),
        },
      },
      PATTERNS,
      [['src/cart.ts', 'src/basket.ts']],
    );
    repository.git('checkout', '--', PATTERNS);
    repository.git('add', '-A');
    const [staged] = await findingsIn(repository, 'stale-');
    assert.equal(staged.text, 'src/cart.ts was renamed to src/basket.ts (not committed yet).');
  });

  it('takes two empty files for no rename', async () => {
    const { findings } = await expectFixed(
      {
        history: [
          { 'billing/__init__.py': '', 'main.py': source('main') },
          { 'billing/__init__.py': null, 'reports/__init__.py': '' },
        ],
        bank: {
          [PATTERNS]: lines('# System Patterns', '', '- Invoices are exported by `«billing/__init__.py»`.'),
        },
      },
      PATTERNS,
      [],
    );
    assert.match(findings[0].text, /was deleted/);
  });

  it('names the successor of a one-line file, but does not apply that rename', async () => {
    const line = 'export function guardRoute() {}\n';
    const { findings } = await expectFixed(
      {
        history: [
          { 'src/guard.ts': line, 'src/main.ts': source('main') },
          { 'src/guard.ts': null, 'src/auth/gate.ts': line },
        ],
        bank: { [PATTERNS]: lines('# System Patterns', '', '- `«src/guard.ts»` checks every request.') },
      },
      PATTERNS,
      [],
    );
    assert.match(findings[0].text, /was renamed to src\/auth\/gate\.ts/);
  });

  it('offers, but does not apply, a rename with two successors or many changes', async () => {
    const { findings } = await expectFixed(
      {
        history: [
          { 'src/one.ts': source('one'), 'src/two.ts': source('two') },
          {
            'src/one.ts': null,
            'src/left.ts': source('one'),
            'src/right.ts': source('one'),
            'src/two.ts': null,
            'src/deux.ts': source('two') + source('x').slice(0, 120),
          },
        ],
        bank: { [PATTERNS]: lines('- `«src/one.ts»` counts.', '- `«src/two.ts»` adds.') },
      },
      PATTERNS,
      [],
    );
    assert.deepEqual(
      findings.map(({ fixes }) => fixes.map(({ title }) => title.template)),
      [['Change {0} → {1} (a guess)'], ['Change {0} → {1}']],
    );
  });

  it('keeps quiet about history, removals and plans, and fixes none of them', async () => {
    await expectPaths({
      history: [
        {
          'src/oldList.ts': source('old'),
          'tools/fill.sh': 'echo fill\n',
          'lib/cache.ts': source('cache'),
          'src/main.ts': source('main'),
        },
        { 'src/oldList.ts': null, 'tools/fill.sh': null, 'lib/cache.ts': null },
      ],
      bank: {
        [ACTIVE]: lines(
          '# Active Context',
          '',
          '## **2. 🔄 Recent Changes (Q3)**',
          '- Added paging to `src/oldList.ts`',
          '- Deleted files:',
          '  - `tools/fill.sh`',
          '',
          '## Next Steps',
          '- [ ] Create `src/export/csv.ts`',
        ),
        [PROGRESS]: lines('# Progress', '', '### 2025-03-04', '- `lib/cache.ts`: eviction by age'),
        [PATTERNS]: lines(
          '# System Patterns',
          '',
          '- We removed `lib/cache.ts`; reads go to the database.',
          '- `lib/cache.ts` を削除しました。',
          '- 已删除 `lib/cache.ts`。',
          '- Удалён `lib/cache.ts`.',
          '- O arquivo `lib/cache.ts` foi removido.',
          '- Se eliminó `lib/cache.ts`.',
          '- `lib/cache.ts` a été supprimé.',
          '- ~~`src/oldList.ts`~~',
          '- The guard is now `src/main.ts`; `src/oldList.ts` is unused.',
          '',
          '## Target Layout',
          '```',
          'src/',
          '├── main.ts',
          '└── workers/',
          '    └── mailer.ts',
          '```',
        ),
      },
    });
  });

  it('keeps quiet about things that only look like paths', async () => {
    await expectPaths({
      history: [
        {
          'src/main.ts': source('main'),
          'app/Kernel.php': source('kernel'),
          'views/home.tpl.php': '',
          '.gitignore': 'dist/\n.env*\nmedia/\n',
          'package.json': packageJson({ dependencies: { next: '^15.1.0' } }),
        },
      ],
      bank: {
        [TECH]: lines(
          '# Tech Context',
          '',
          '- Built on Next.js and Node.js, with async/await throughout.',
          '- POST `/api/parcels/:id/ship` answers `application/json`.',
          '- No stray `console.log`; settings come from `process.env`.',
          '- Fonts come from `next/font`.',
          '- Speeds are in `km/h`; the topic is `barn/+/temp`; work on `feature/kiosk`.',
          '- The bundler writes `dist/app.js`; keys go in `.env.staging`; `media/thumbs/` appears on first upload.',
          '- Logs go to `/srv/app/logs/`, and the office network is `10.4.0.0/16`.',
          '- Name pages like `views/<entity>/list.tsx`, e.g. `views/invoice/list.tsx`.',
          '- Link with `[title](./path/to/file.md)`.',
          '- Next 2-3 weeks: ids become UUID v4. Reviewed 29/06/2025.',
          '- Charts come from Plotter.js.',
          '- Classes live under `App\\`, views end in `.tpl.php`, and tests are `[name].test.ts`.',
          '- Each package has a `mains.ts`.',
          '- See [the guide](https://example.invalid/src/guide.ts).',
        ),
      },
    });
  });

  it('reads paths relative to a package, a heading or an alias', async () => {
    await expectPaths({
      history: [
        {
          'apps/shop/src/hooks/useCart.ts': source('cart'),
          'apps/shop/src/hooks/useTax.ts': source('tax'),
          'lib/io/reader.ts': source('reader'),
          'apps/shop/app/[slug]/page.tsx': source('page'),
          'apps/shop/app/(sale)/layout.tsx': source('layout'),
          'java/com/acme/billing/Invoice.java': source('invoice'),
        },
        { 'apps/shop/src/hooks/useTax.ts': null },
      ],
      bank: {
        [PATTERNS]: lines(
          '# System Patterns',
          '',
          '- `hooks/useCart.ts` and `@/hooks/useCart` are the same module.',
          '- `«hooks/useTax.ts»` works out the tax.',
          '- Pages: `app/[slug]/page.tsx`, `app/(sale)/layout.tsx`.',
          '- See `apps\\shop\\src\\hooks\\useCart.ts` and `useCart.ts:3`.',
          '- `java/billing/Invoice.java` sums up.',
          '',
          '### Helpers (`lib/io/`)',
          '- `reader.ts`',
        ),
      },
    });
  });

  it('keeps the way a path was written when it follows a rename', async () => {
    await expectFixed(
      {
        history: [
          { 'web/src/cart.ts': source('cart'), 'web/old/a.ts': source('a') },
          {
            'web/src/cart.ts': null,
            'web/src/basket.ts': source('cart'),
            'web/old/a.ts': null,
            'web/new/a.ts': source('a'),
          },
        ],
        bank: {
          [PATTERNS]: lines(
            '- `«cart.ts»:12`',
            '- `«./web/src/cart.ts»`',
            '- `«web\\src\\cart.ts»`',
            '- [cart.ts](«/web/src/cart.ts»#L3)',
            '- `«web/old/»`',
          ).replaceAll('\n', '\r\n'),
        },
      },
      PATTERNS,
      [
        ...Array.from({ length: 5 }, (): [string, string] => ['cart.ts', 'basket.ts']),
        ['web/old/', 'web/new/'],
      ],
    );
  });

  it('reports a dead folder of a tree once, with its children related', async () => {
    const { findings } = await expectPaths({
      history: [
        {
          'src/main.rs': source('main'),
          'src/store/ledger.rs': source('ledger'),
          'src/store/mod.rs': source('store'),
          'src/legacy/a.rs': source('a'),
          'src/legacy/b.rs': source('b'),
          'docs/backlog.md': source('backlog'),
        },
        {
          'src/store/ledger.rs': null,
          'src/legacy/a.rs': null,
          'src/legacy/b.rs': null,
          'docs/backlog.md': null,
          'docs/notes/backlog.md': source('backlog'),
        },
      ],
      bank: {
        [PATTERNS]: lines(
          '# System Patterns',
          '',
          '## Layout',
          '```text',
          'parcel-desk/',
          '├── docs/',
          '│   └── «backlog.md»',
          '└── src/',
          '    ├── main.rs        # entry point',
          '    ├── «legacy/»',
          '    │   ├── a.rs',
          '    │   └── b.rs',
          '    └── store/',
          '        ├── mod.rs',
          '        ├── «ledger.rs»  ← SQLite layer',
          '        └── ...',
          '```',
        ),
      },
    });
    assert.deepEqual(
      findings.map(({ related }) => related.map(({ line }) => line)),
      [[], [11, 12], []],
    );
  });

  it('fixes a renamed folder of a tree, and then a file in it', async () => {
    await expectFixed(
      {
        history: [
          {
            'src/main.ts': source('main'),
            'src/db/pool.ts': source('pool'),
            'src/db/sql.ts': source('sql'),
            'src/db/rows.ts': source('rows'),
          },
          {
            'src/db': null,
            'src/store/pool.ts': source('pool'),
            'src/store/sql.ts': source('sql'),
            'src/store/rows.ts': source('rows'),
          },
          { 'src/store/rows.ts': null, 'src/store/records.ts': source('rows') },
        ],
        bank: {
          [PATTERNS]: lines('```', 'src/', '  main.ts', '  «db/»', '    pool.ts', '    rows.ts', '```'),
        },
      },
      PATTERNS,
      [
        ['db/', 'store/'],
        ['rows.ts', 'records.ts'],
      ],
    );
  });

  it('reports a name that never existed only among names that do', async () => {
    await expectPaths({
      history: [
        {
          'src/main.ts': source('main'),
          'src/cart.ts': source('cart'),
          'src/read-label.ts': source('read'),
          'tools/export-all-rates.sh': '',
        },
      ],
      bank: {
        [PATTERNS]: lines(
          '# Patterns',
          '',
          '```',
          'src/',
          '├── main.ts',
          '├── cart.ts',
          '└── «wishes.ts»',
          '```',
          '',
          '```',
          'kiosk/',
          '├── screen.ts',
          '└── touch.ts',
          '```',
          '',
          '- `«readLabel.ts»` scans.',
          '- `«extract-all-rates.sh»` fetches.',
        ),
        [BRIEF]: lines('# Brief', '', '- Refunds belong in `src/refunds.ts`.'),
      },
    });
  });

  it('keeps quiet about a tree that shows a pattern, one that lies nowhere, and a file of the platform', async () => {
    await expectPaths({
      history: [
        {
          'src/app/page.tsx': source('page'),
          'src/app/layout.tsx': 'post("/wp/admin-rate-hook.php");\n',
          'src/lib/a.ts': '',
        },
      ],
      bank: {
        [PATTERNS]: lines(
          '# Patterns',
          '## Routing pattern',
          '```',
          'src/app/',
          '├── page.tsx',
          '├── layout.tsx',
          '└── blog/page.tsx',
          '```',
          '## Cloud',
          '```',
          'cloud/',
          '├── lib/',
          '│   └── stack.ts',
          '└── main.ts',
          '```',
          '- Forms post to `admin-rate-hook.php`.',
        ),
      },
    });
  });

  it('never rewrites a line that tells of the past', async () => {
    await expectFixed(
      {
        history: [
          { 'src/guard.ts': source('guard') },
          { 'src/guard.ts': null, 'src/auth/gate.ts': source('guard') },
        ],
        bank: {
          [PATTERNS]: lines(
            '# Patterns',
            '- `src/guard.ts` is now `src/auth/gate.ts`.',
            '- `src/guard.ts` → src/auth/gate.ts',
            '- `src/guard.ts` 现在是 gate.ts',
            '- Until March the check lived in `src/guard.ts`.',
            '- In v1 `src/guard.ts` handled it.',
            '- We put the check in `src/guard.ts`.',
            '- Antes estaba en `src/guard.ts`.',
            '- Each plugin has its own `guard.ts`.',
            '- The mobile repo keeps it in `‹src/guard.ts›`.',
            '- `«src/guard.ts»` used by every route',
            '- Back then no request got past the checks of `«src/guard.ts»`.',
            '',
            '| From | To |',
            '|-|-|',
            '| `src/guard.ts` | `src/auth/gate.ts` |',
            '## History',
            '- `src/guard.ts`',
            '## Log',
            '### 2026-01-10: Central guard',
            '- `src/guard.ts`',
          ),
          [ACTIVE]: lines(
            '# Active',
            '## Last week',
            '- `src/guard.ts`',
            '## Session 12',
            '- `src/guard.ts`',
            '## v1.2.0',
            '- `src/guard.ts`',
            '## Tuesday',
            '- `«src/guard.ts»`',
          ),
        },
      },
      PATTERNS,
      [['src/guard.ts` used', 'src/auth/gate.ts` used']],
    );
  });

  it('does not take the last file of a folder, or a merge into another, for its rename', async () => {
    const files = (folder: string, ...names: string[]) =>
      Object.fromEntries(names.map((name) => [`${folder}/${name}.ts`, source(name)]));
    await expectFixed(
      {
        history: [
          { ...files('lib', 'a', 'b', 'c'), ...files('old', 'd'), ...files('src', 'e') },
          { 'lib/a.ts': null, 'lib/b.ts': null },
          { lib: null, old: null, ...files('test', 'c'), ...files('src', 'd') },
        ],
        bank: { [PATTERNS]: lines('- `«lib/»` is shared.', '- `«old/»` is frozen.') },
      },
      PATTERNS,
      [],
    );
  });

  it('writes a fix so that it still reads and runs right', async () => {
    await expectFixed(
      {
        history: [
          {
            'pkg/main.py': source('main'),
            'docs/setup.md': source('setup'),
            'docs/my notes.md': source('notes'),
            'tools/ship.sh': source('ship'),
          },
          {
            pkg: null,
            docs: null,
            tools: null,
            'pkg/__main__.py': source('main'),
            'docs/install.md': source('setup'),
            'ops/go.sh': source('ship'),
          },
        ],
        bank: {
          [TECH]: lines(
            '- «pkg/main.py» starts it.',
            '- [`../docs/setup.md`](«../docs/setup.md»), or [here][s]',
            '- `«docs/my notes.md»`',
            '- `cd tools && «./ship.sh»`',
            '',
            '[s]: «../docs/setup.md»',
          ),
        },
      },
      TECH,
      [
        ['pkg/main.py', '`pkg/__main__.py`'],
        ['setup.md', 'install.md'],
        ['setup.md', 'install.md'],
        ['setup.md', 'install.md'],
      ],
    );
  });

  it('sees a rename on a branch that was merged after a later edit', async () => {
    const repository = build({
      history: [{ 'src/guard.ts': source('guard') }],
      bank: { [TECH]: '`src/guard.ts`\n' },
    });
    repository.git('checkout', '-qb', 'topic');
    repository.commit({ 'src/guard.ts': null, 'src/gate.ts': source('guard') }, 'Rename', '2040-01-01');
    repository.git('checkout', '-q', 'main');
    repository.commit({ 'src/guard.ts': `${source('guard')}// more\n` }, 'Edit', '2040-01-02');
    repository.git('merge', '-q', '--no-edit', 'topic');
    assert.match(
      (await findingsIn(repository, 'stale-'))[0].text,
      /renamed to src\/gate\.ts in \w{7} \(2040-01-01\)/,
    );
  });

  it("is not misled by a sibling package's file or script of the same name", async () => {
    const scripts = (...names: string[]) =>
      packageJson({ scripts: Object.fromEntries(names.map((name) => [name, 'x'])) });
    await expectPaths({
      history: [
        {
          'a/package.json': scripts('dev'),
          'a/src/index.ts': source('a'),
          'b/package.json': scripts('dev', 'mock'),
          'b/src/index.ts': source('b'),
          'b/src/mock.ts': '',
        },
        { 'a/package.json': scripts(), 'a/src/index.ts': null },
      ],
      bank: {
        'a/memory-bank/techContext.md': lines(
          '- `«src/index.ts»`, `«npm run dev»`',
          '- `src/mock.ts`, `npm run mock`, `cd ../website && npm run deploy`',
        ),
      },
    });
  });

  it('takes the bank of a project without code for a plan, and what hangs under a planned bullet', async () => {
    const tree = lines(
      '```',
      'docs/',
      '├── a.md',
      '├── b.md',
      '└── c.md',
      'src/',
      '└── main.ts',
      '```',
      '',
      '- `RateService`',
    );
    await expectPaths({
      history: [{ 'docs/a.md': '', 'docs/b.md': '', 'docs/c.md': '', 'hook.sh': '' }],
      bank: { [TECH]: tree },
    });
    await expectPaths({
      history: [{ 'src/main.ts': '' }],
      bank: { [TECH]: lines('- Refunds (planned for the spring)', '  - `src/refunds.ts`') },
    });
  });

  it('accepts an empty folder, which git does not list', async () => {
    const { repository } = await expectPaths({
      history: [{ 'src/main.ts': source('main'), 'src/cart.ts': source('cart') }],
      bank: { [PATTERNS]: lines('```', 'src/', '├── main.ts', '├── cart.ts', '└── «plugins/»', '```') },
    });
    fs.mkdirSync(repository.path('src/plugins'));
    assert.deepEqual(await findingsIn(repository, 'stale-'), []);
  });

  it('follows a rename in case or extension only', async () => {
    await expectFixed(
      {
        history: [
          { 'Player/Player.tscn': source('player'), 'config/settings.yml': source('settings') },
          {
            'Player/Player.tscn': null,
            'config/settings.yml': null,
            'config/settings.yaml': source('settings'),
            'moving.tscn': source('player'),
          },
          { 'moving.tscn': null, 'player/player.tscn': source('player') },
        ],
        bank: {
          [TECH]: lines(
            '# Tech Context',
            '',
            '- Scene: `«Player/Player.tscn»`',
            '- Settings: `«config/settings.yml»`',
            '- Also `«Config/settings.yaml»`',
          ),
        },
      },
      TECH,
      [
        ['Player/Player.tscn', 'player/player.tscn'],
        ['settings.yml', 'settings.yaml'],
        ['Config/', 'config/'],
      ],
    );
  });

  it('finds paths and versions in Japanese and Chinese prose', async () => {
    await expectPaths({
      history: [
        {
          'src/通知/送信.py': source('send'),
          'src/notifier.py': source('notifier'),
          'src/store.py': source('store'),
          'requirements.txt': 'Django==5.1.2\n',
        },
        { 'src/notifier.py': null, 'src/alerts.py': source('notifier'), 'src/store.py': null },
      ],
      bank: {
        [TECH]: lines(
          '# 技術コンテキスト',
          '',
          '## 使用技術',
          '- フレームワーク：«Django 4.2»',
          '- 通知は«src/notifier.py»が担当します。',
          '- 送信処理は `src/通知/送信.py` にあります。',
          '- 数据保存在«src/store.py»中。',
          '',
          '## 今後の予定',
          '- `src/report.py` を追加する',
        ),
      },
    });
  });

  it('checks a bank in another folder and spelling, but not its task records', async () => {
    await expectPaths({
      history: [{ 'src/a.go': source('a'), 'src/b.go': source('b') }, { 'src/b.go': null }],
      bank: {
        'docs/memory_bank/projectBrief.md': lines('# Brief', '', 'Tracks parcels.'),
        'docs/memory_bank/active-context.md': lines('# Active', '', 'Working on labels.'),
        'docs/memory_bank/system-patterns.md': lines(
          '# Patterns',
          '',
          '- `src/a.go` routes.',
          '- `«src/b.go»` stores.',
        ),
        'docs/memory_bank/tasks/T014-split.md': lines('# T014 (completed)', '', '- Touches `src/b.go`'),
      },
    });
  });

  it('tells the present from the past within a journal', async () => {
    await expectPaths({
      history: [{ 'src/a.ts': source('a'), 'src/b.ts': source('b') }, { 'src/b.ts': null }],
      bank: {
        [ACTIVE]: lines(
          '# Active',
          '',
          '## Current Focus',
          '- Speeding up `«src/b.ts»`',
          '',
          '## Recent Changes',
          '- `src/b.ts`: paging',
          '',
          'The project includes:',
          '- `«src/b.ts»`',
          '',
          '## 2025-03-04',
          '### Current status',
          '- `src/b.ts` is slow',
        ),
        [PROGRESS]: lines(
          '# Progress',
          '',
          '## What Works',
          '- [x] Paging (`«src/b.ts»`)',
          '',
          '## Completed',
          '- [x] Paging (`src/b.ts`)',
        ),
      },
    });
  });

  it("follows a file: link from the project's own folder on, and only to what git once had", async () => {
    const project = new Repository({ 'src/van.ts': source('van'), 'src/desk.ts': source('desk') });
    const home = `file:///Users/dev/${path.basename(project.root)}`;
    const links = [
      `${home}/src/van.ts`,
      `${home}/src/desk.ts`,
      `${home}/notes.md`,
      'file:///Users/dev/other/src/van.ts',
    ];
    const page = lines(...links.map((link) => `- See [it](${link}).`));
    project.commit({ [PATTERNS]: page, [TECH]: '# Tech\n' });
    project.commit({ 'src/van.ts': null, 'src/truck.ts': source('van') });
    assert.deepEqual(
      (await findingsIn(project, 'stale-')).map(({ line }) => line),
      [1],
    );
    await fixSafely(project);
    assert.equal(project.read(PATTERNS), page.replace('van.ts', 'truck.ts'));
  });

  it('reports the file that each of many folders had, once none has it', async () => {
    await expectPaths({
      history: [
        { 'a/unit.json': '{}', 'b/unit.json': '[]', 'a/main.ts': source('a') },
        { 'a/unit.json': null, 'b/unit.json': null },
      ],
      bank: { [TECH]: 'Each folder has a `«unit.json»`.\n' },
    });
  });

  it('reports dead links and anchors', async () => {
    await expectPaths({
      bank: {
        [BRIEF]: lines('# Brief', '', '## 🎯 Goals & Scope'),
        [TECH]: lines(
          '# Tech',
          '',
          '- [Goals](projectbrief.md#-goals--scope), [top](#tech)',
          '- [Budget](«projectbrief.md»#budget), [here](«#nowhere»)',
          '- [Runbook](«../docs/runbook.md»)',
        ),
      },
    });
  });

  it('checks the files that commands run, and made-up arguments only against history', async () => {
    await expectPaths({
      history: [
        { 'tools/seed.py': source('seed'), 'data/rates.json': '{}', 'tools/keep.py': '' },
        { 'tools/seed.py': null, 'data/rates.json': null },
      ],
      bank: {
        [TECH]: lines(
          '```bash',
          'python «tools/seed.py» --fast',
          'python tools/keep.py input.csv «data/rates.json» -o out.json',
          'rm data/rates.json',
          '```',
        ),
      },
    });
  });

  it('reports a rule file that names a bank file which is gone, like any other path', async () => {
    await expectPaths({
      history: [
        { 'memory-bank/notes.md': source('notes'), 'src/old.ts': source('old') },
        { 'memory-bank/notes.md': null, 'src/old.ts': null },
      ],
      bank: {
        [BRIEF]: '# Brief\n',
        'AGENTS.md': lines(
          'Read `«memory-bank/notes.md»` first, then `«src/old.ts»`.',
          'Keep ideas in `memory-bank/ideas.md`.',
        ),
      },
    });
  });

  it("resolves a package's paths in the package, then at the root", async () => {
    await expectPaths({
      history: [
        {
          'api/package.json': packageJson({}),
          'api/src/db.ts': source('db'),
          'api/src/gone.ts': source('gone'),
          'tools/ship.sh': '',
        },
        { 'api/src/gone.ts': null },
      ],
      bank: {
        'api/memory-bank/systemPatterns.md': lines('- `src/db.ts`, `tools/ship.sh` and `«src/gone.ts»`'),
      },
    });
  });
});

describe('stale-path and names in the code', () => {
  it('sees a name that starts within another', async () => {
    await expectFindings('stale-path', {
      history: [{ 'src/main.ts': 'load("site.config.jsx");\n', 'src/b.ts': '' }],
      bank: {
        [PATTERNS]: lines('## Parts', '- `site.config.js` has settings', '- `src/main.ts`', '- `src/b.ts`'),
        [TECH]: lines('## Files', '- `config.jsx` has settings', '- `src/main.ts`', '- `src/b.ts`'),
      },
    });
  });

  it('reports a folder of a tree that has moved or been renamed as a whole', async () => {
    const filesIn = (folder: string, isThere = true) =>
      Object.fromEntries(
        ['a', 'b', 'c'].map((name) => [`${folder}/${name}.ts`, isThere ? source(name) : null]),
      );
    for (const to of ['engine', 'packages/core/lib'])
      await expectPaths({
        history: [filesIn('lib'), { ...filesIn('lib', false), ...filesIn(to) }],
        bank: { [PATTERNS]: lines('```', '«lib/»', '├── a.ts', '├── b.ts', '└── c.ts', '```') },
      });
  });
});
