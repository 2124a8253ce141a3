import assert from 'node:assert/strict';
import { budgetOf } from '../../../src/core/agents/budget/budget';
import { findBanks } from '../../../src/core/bank/discovery';
import { inEnglish } from '../../../src/core/base/message';
import { textAfter } from '../../../src/core/changes/plan';
import { completionsAt } from '../../../src/core/recall/navigation/completions';
import { hoverAt } from '../../../src/core/recall/navigation/hover';
import { linksOf } from '../../../src/core/recall/navigation/links';
import { planTick, workOf } from '../../../src/core/recall/work';
import { entryFrom } from '../../../src/core/upkeep/addEntry/selection';
import { planRenames, type Move } from '../../../src/core/upkeep/renames';
import { periodsOf } from '../../../src/core/upkeep/trends';
import { openProject } from '../../../src/node/project';
import { ACTIVE, packageJson, PATTERNS, TECH } from '../../support/expectations';
import { Folder, lines, Repository, source } from '../../support/repository';

const CODE = {
  'package.json': packageJson({
    scripts: { test: 'node --test', lint: 'eslint .' },
    dependencies: { react: '^19.1.0' },
  }),
  Makefile: 'deploy:\n\techo\n',
  'src/old.ts': source('old'),
  'src/cart/index.ts': '// totalOf is slow\nimport { totalOf } from "./total";\n',
  'src/cart/total.ts': '\nexport function totalOf() {}\n',
  'src/user/index.ts': '',
  'docs/release notes.md': '# Notes\n',
  [PATTERNS]: '---\ntags: [auth/session, billing]\n---\n# Patterns\n',
  [TECH]: '# Tech\n',
};

describe('navigation', () => {
  let repository: Repository;
  before(() => {
    repository = new Repository(CODE);
    repository.commit({ 'src/old.ts': null, 'src/new.ts': source('old') }, 'Give it a better name');
  });

  /** ¶ marks the cursor. */
  async function opened(marked: string, page = TECH) {
    const project = openProject(repository.write({ [page]: marked.replace('¶', '') }).root);
    const [bank] = await findBanks(project);
    const file = bank.files.find(({ path }) => path === page)!;
    return [project, { ...file, pageSet: bank, document: file.document! }, marked.indexOf('¶')] as const;
  }

  it('links what exists, and nothing that is gone, ambiguous or a link already', async () => {
    const text =
      '- `src/cart/total.ts:2`, `src/cart/`, `totalOf()`, `src/old.ts`, `index.ts`, `noSuchName()`, [it](../Makefile)\n';
    const [project, page] = await opened(text);
    const links = (await linksOf(project, page)).map(({ range, ...rest }) => [
      text.slice(range.start, range.end).replace(/\W+$/, ''),
      rest,
    ]);
    assert.deepEqual(links, [
      ['src/cart/total.ts', { to: { path: 'src/cart/total.ts', isFolder: false, line: 2 } }],
      ['src/cart', { to: { path: 'src/cart', isFolder: true, line: undefined } }],
      ['totalOf', { symbol: 'totalOf' }],
    ]);
  });

  it("looks up paths and commands in a journal's old entries, which no rule reads", async () => {
    const entry = '# Log\n\n## 2024-03-01\n\n- Added `src/cart/total.ts` and `npm run li¶nt`.\n';
    const [project, page, offset] = await opened(entry, ACTIVE);
    assert.equal((await linksOf(project, page)).length, 1);
    assert.match(inEnglish((await hoverAt(project, page, offset))!.remarks[0].text), /defines "lint"/);
  });

  const hovers: [string, RegExp][] = [
    [
      '- See `to¶tal.ts`.',
      /^src\/cart\/total\.ts exists\. @src\/cart\/total\.ts\nLast changed in \w{7} \(.*\): Step 1$/,
    ],
    [
      '- See `src/o¶ld.ts`.',
      /^Moved in \w{7} \(.*\): Give it a better name\nIt is now src\/new\.ts\. @src\/new\.ts$/,
    ],
    ['- We removed `src/o¶ld.ts`.', /Moved[^]*reads as history/],
    ['- See `ind¶ex.ts`.', /cart\/index\.ts exists[^]*user\/index\.ts exists/],
    ['- Run `npm run li¶nt`.', /^package\.json defines "lint" as: eslint \. @package\.json:5$/],
    ['- React 1¶8', /^package\.json has react \^19\.1\.0\. @package\.json:8$/],
    ['- It calls `total¶Of()`.', /^totalOf is defined in src\/cart\/total\.ts, line 2\./],
    ['- Plain wo¶rds.', /^$/],
  ];
  for (const [marked, expected] of hovers) {
    it(`shows the evidence for ${marked}`, async () => {
      const facts = (await hoverAt(...(await opened(`# Tech\n\n${marked}\n`))))?.remarks ?? [];
      const rows = facts.map(
        ({ text, at }) => inEnglish(text) + (at ? ` @${at.path}${at.line ? `:${at.line}` : ''}` : ''),
      );
      assert.match(rows.join('\n'), expected);
    });
  }

  const completions: [string, string[], string?][] = [
    ['See `src/¶`', ['cart/', 'new.ts', 'user/']],
    ['See src/cart/to¶', ['index.ts', 'total.ts'], 'to'],
    ['[notes](../docs/¶)', ['release%20notes.md']],
    ['Run `npm run ¶`', ['lint', 'test']],
    ['```sh\r\ncd app && make d¶\r\n```', ['deploy'], 'd'],
    ['---\ntags: [billing, ¶]\n---\n', ['auth/session']],
    ['---\ntags:\n  - b¶\n---\n', ['auth/session', 'billing'], 'b'],
    ['---\nconfidence: ¶\n---\n', ['high', 'low', 'medium']],
    ...['We make ¶', 'and/or¶', 'See `src` ¶', '```¶', 'https://example.com/¶', 'Run `npm install ¶`'].map(
      (text): [string, string[]] => [text, []],
    ),
  ];
  for (const [marked, expected, typed = ''] of completions) {
    it(`completes ${JSON.stringify(marked)}`, async () => {
      const [project, page, offset] = await opened(marked);
      const { start = offset, items = [] } = (await completionsAt(project, page, offset)) ?? {};
      assert.deepEqual(items.map(({ label, text }) => text ?? label).sort(), expected);
      assert.equal(marked.slice(start, offset), typed);
    });
  }

  it('completes the front matter keys that are not there yet', async () => {
    const keys = (await completionsAt(...(await opened('---\ntags: []\nlast¶\n---\n'))))!.items.map(
      ({ label }) => label,
    );
    assert.ok(keys.includes('last-reviewed') && !keys.includes('tags'));
  });

  // [old→new] marks what must change.
  const renames: [string, Move, string][] = [
    [
      'a file, however it is written, and not its history',
      { from: 'src/cart/total.ts', to: 'src/cart/sum.ts' },
      '- `⟦src/cart/total.ts→src/cart/sum.ts⟧:2`, `⟦total.ts→sum.ts⟧`, `⟦src/cart/total→src/cart/sum⟧`, [⟦total.ts→sum.ts⟧](⟦../src/cart/total.ts→../src/cart/sum.ts⟧)\r\n\r\n## History\r\n\r\n- Added `src/cart/total.ts`.\r\n',
    ],
    [
      'a folder, and not the names that still hold',
      { from: 'src/cart', to: 'src/basket' },
      '- `⟦src/cart/→src/basket/⟧` has `⟦src/cart/total.ts→src/basket/total.ts⟧`, or `total.ts`.\n\n```\nsrc/\n├── ⟦cart/→basket/⟧\n│   └── total.ts\n└── new.ts\n```\n',
    ],
    [
      'nothing for a name that fits several files',
      { from: 'src/cart/index.ts', to: 'src/cart/main.ts' },
      '- Each folder has an `index.ts`.\n',
    ],
  ];
  for (const [name, move, marked] of renames) {
    it(`follows the rename of ${name}`, async () => {
      const [before, after] = ['$1', '$2'].map(
        (side) => `# Tech\n\n${marked.replace(/⟦(.*?)→(.*?)⟧/g, side)}`,
      );
      const project = new Repository({ ...CODE, 'src/new.ts': '', [TECH]: before });
      for (const moment of ['before', 'after']) {
        const facts = openProject(project.root);
        const { changes } = await planRenames(facts, await findBanks(facts), [move]);
        assert.deepEqual(changes.map(textAfter), before === after ? [] : [after], moment);
        if (moment === 'before') project.git('mv', move.from, move.to);
      }
    });
  }
});

describe('the current work', () => {
  const page = lines(
    '# Active',
    '## Current Focus: checkout',
    'Make it **fast**.',
    '## Next Steps',
    'In this order:',
    '- [ ] Tax',
    '  - a detail',
    '- ✅ Totals',
    '- Coupons',
    '## Recent Changes',
    '- Old',
  );

  it('is read from the active context, and ticked in the style that each item has', async () => {
    const project = openProject(new Folder({ [ACTIVE]: page }).root, { git: false });
    const { focus, next } = workOf((await findBanks(project))[0]);
    assert.deepEqual(
      focus.map(({ text }) => text),
      ['checkout', 'Make it fast.'],
    );
    assert.deepEqual(
      next.map(({ text, done }) => `${text} ${done}`),
      ['Tax false', 'Totals true', 'Coupons false'],
    );
    const ticked = await Promise.all(
      next.map(async (item) => textAfter((await planTick(project, item, !item.done)).changes[0])),
    );
    assert.deepEqual(ticked, [
      page.replace('[ ]', '[x]'),
      page.replace('✅', '⬜'),
      page.replace('Coupons', '[x] Coupons'),
    ]);
    await assert.rejects(planTick(project, { ...next[0], line: next[2].line }, true), /has changed/);
  });

  it('starts an entry from a selection', () => {
    assert.equal(
      entryFrom('  // Rounds twice,\r\n  // on purpose.\r\n', 'a.ts'),
      '`a.ts`: Rounds twice, on purpose.',
    );
    assert.equal(entryFrom('total * 1.2;', 'a.ts'), '`a.ts`: `total * 1.2;`');
    assert.equal(entryFrom('Plain (words)'), 'Plain (words)');
  });
});

describe('the periods of the overview', () => {
  it('count code commits and bank updates, and follow the size', async () => {
    const project = new Repository();
    project.commit({ 'a.ts': '1' }, 'Code', '2024-01-01');
    project.commit({ [ACTIVE]: 'Short.', 'a.ts': '2' }, 'Both', '2024-01-02');
    project.commit({ [ACTIVE]: 'Much longer. '.repeat(50) }, 'Bank', '2024-01-04');
    const facts = openProject(project.root);
    const [bank] = await findBanks(facts);
    const budget = await budgetOf(facts, bank);
    const periods = await periodsOf(facts, bank, budget);
    assert.deepEqual(
      periods.map(({ to, codeCommits, bankCommits }) => `${to} ${codeCommits} ${bankCommits}`),
      ['2024-01-01 1 0', '2024-01-02 1 1', '2024-01-03 0 0', '2024-01-04 0 1'],
    );
    assert.deepEqual(
      periods.map(({ tokens }) => tokens),
      [undefined, 2, 2, budget.total],
    );
  });
});
