import assert from 'node:assert/strict';
import fc from 'fast-check';
import { format } from 'prettier';
import type { Bank } from '../../../src/core/bank/bank';
import { extraRoleOf } from '../../../src/core/bank/roles';
import { parseDocument } from '../../../src/core/markdown/parse';
import { statementsOf } from '../../../src/core/verdicts/statements/statements';
import { runs } from '../../support/properties';
import { lines } from '../../support/repository';

function statementsIn(pages: Record<string, string>, home = '') {
  const files = Object.entries(pages).map(([name, text]) => ({
    path: `memory-bank/${name}.md`,
    role: ['tech', 'active', 'progress'].includes(name) ? name : extraRoleOf(`${name}.md`),
    home,
    document: parseDocument(text),
  }));
  return statementsOf({ dir: 'memory-bank', layout: 'cline', home, files } as Bank);
}

const textsIn = (...rows: string[]) => statementsIn({ tech: lines(...rows) }).map(({ text }) => text);
const idsIn = (...rows: string[]) => statementsIn({ tech: lines(...rows) }).map(({ id }) => id);
const lastId = (...rows: string[]) => idsIn(...rows).at(-1);

const LONG = [
  'Each parcel is weighed at the desk, e.g. on the flat scale, and gets a label from `label.v2. Print`.',
  'The label holds the route, the weight and the hour at which the parcel came in to the depot.',
  '**Couriers** scan it twice, once when they load the van and once more at the door of the house.',
  'Version 2.5 of the scanner is the one in use.',
];

describe('statements', () => {
  it('are items, rows, short paragraphs and code blocks', () => {
    assert.deepEqual(
      textsIn(
        ...[
          '---',
          'tags: [a]',
          '---',
          '# Tech',
          '',
          'One server. It is small.',
          '',
          '- Node',
          '  - with workers',
          '',
        ],
        ...['| Tool | Use |', '|-|-|', '| Vite | builds |', '', '```sh', 'npm ci', 'npm test', '```', ''],
        ...['> Quoted words count.', '', '<p>So does HTML.</p>'],
      ),
      [
        ...['One server. It is small.', 'Node', 'with workers', '| Vite | builds |', 'npm ci\nnpm test'],
        ...['Quoted words count.', '<p>So does HTML.</p>'],
      ],
    );
  });

  it('are the sentences of a long paragraph, in any script', () => {
    assert.deepEqual(textsIn(LONG.join(' ')), LONG);
    const japanese = [
      '荷物は受付で計量され、ラベルが貼られます'.repeat(7) + '。',
      '配達員はそれを二回読み取ります'.repeat(8) + '。',
    ];
    assert.deepEqual(textsIn(japanese.join('')), japanese);
  });

  it('do not end at the numeral or letter of a list, or at an initial', () => {
    for (const opening of ['**II. Sorting.', 'B. Sorting.', '_iv. Sorting.', 'Ask J. Doe.', 'It does I/O.'])
      assert.deepEqual(textsIn([opening, ...LONG].join(' ')), [opening, ...LONG]);
  });

  it('are the lines of a tree or chart, with what each leans on', () => {
    const parts = (...rows: string[]) =>
      statementsIn({ tech: lines(...rows) }).map(({ text, leads, line }) => [line, text, ...leads]);
    assert.deepEqual(
      parts('```', 'src/', '├── api/   # routes', '│   └── app.ts', '│', '└── main.ts', '```'),
      [
        [2, 'src/'],
        [3, 'api/   # routes', 'src/'],
        [4, 'app.ts', 'src/', 'api/'],
        [6, 'main.ts', 'src/'],
      ],
    );
    assert.deepEqual(
      parts('```mermaid', 'graph TD', 'A[Desk] --> B[Van]', 'B --> A', 'style A fill:red', '```'),
      [
        [3, 'A[Desk] --> B[Van]', 'A[Desk]', 'B[Van]'],
        [4, 'B --> A', 'B[Van]', 'A[Desk]'],
      ],
    );
  });

  it('take no option in a code span for a branch of a tree', () => {
    assert.deepEqual(textsIn('`--force` skips', 'the question.'), ['`--force` skips\nthe question.']);
  });

  it('cut a long listing into pieces that lose no line', () => {
    const rows = Array.from({ length: 200 }, (_, at) => `const parcel${at} = weigh(${at});`);
    const pieces = textsIn('```js', ...rows, '```');
    assert.ok(pieces.length > 2);
    assert.deepEqual(pieces.join('\n').split('\n'), rows);
  });

  it('are no headings, labels, logs, comments, struck lines or generated text', () => {
    const active = lines(
      ...[
        '# Active',
        '',
        '**Stack**',
        '',
        '- Server:',
        '  - Kept',
        '- ~~Struck~~',
        '',
        '<!-- Hidden -->',
        '',
        '> ❓ What?',
        '',
      ],
      ...['<!-- memory-bank:begin v=1 hash=0 -->', '', 'Generated.', '', '<!-- memory-bank:end -->', ''],
      ...['- 2025-01-02: Commits (2): a; b <!-- memory-bank:summary v1 2025-01-02 abc -->', ''],
      ...[
        '## Recent changes',
        '',
        '- Logged',
        '',
        '## Work of 2025-03-04',
        '',
        '- Dated',
        '',
        '## 変更履歴',
        '',
        '- 記録',
        '',
      ],
      ...['## History panel', '', '- Also kept', '', '## Completed features', '', '- Kept too'],
    );
    assert.deepEqual(
      statementsIn({ active }).map(({ text }) => text),
      ['Kept', 'Also kept', 'Kept too'],
    );
  });

  it('stand on every page but one that is named as a record', () => {
    const pages = ['database', 'features', 'architecture', 'archive/2024', 'sessionLog', 'migration-plan'];
    const statements = statementsIn(Object.fromEntries(pages.map((name) => [name, `About ${name}.`])));
    assert.deepEqual(
      statements.map(({ text }) => text),
      ['About database.', 'About features.', 'About architecture.'],
    );
  });

  it('are open by their own mark, or by the nearest mark or heading above', () => {
    const progress = lines(
      ...[
        '## What works',
        '',
        '- True',
        '- [ ] Open',
        '  - Open',
        '',
        '## Next steps',
        '',
        '- Open',
        '- [x] True',
        '',
      ],
      ...[
        '### Completed',
        '',
        '- True',
        '',
        '## Следующие шаги',
        '',
        '- Open',
        '',
        '## Next.js',
        '',
        '- True',
      ],
    );
    for (const { text, isOpen, line } of statementsIn({ progress }))
      assert.equal(isOpen, text.endsWith('Open'), `line ${line}`);
  });

  it('are open under a short lead-in that says so, and not under a sentence that has such words', () => {
    const progress = lines('Still to do:', '- Open', '', 'These parts appear to be working:', '- True');
    assert.deepEqual(
      statementsIn({ progress })
        .filter(({ isOpen }) => isOpen)
        .map(({ text }) => text),
      ['Open'],
    );
  });

  describe('have ids that', () => {
    const page = lines(
      ...[
        '# Tech',
        '',
        LONG.join(' '),
        '',
        '* The _API_ listens on port **3000**',
        '    * and on "/health"',
        '',
      ],
      ...['1) First: `a_b`', '', 'Tool|Use', '-|-', 'Vite|builds', '', '```js', "run('a')", '```', ''],
      ...['> A quoted line that', '> goes on.', '', '- [ ] 荷物を計量する'],
    );

    it('are the same in every release', () => {
      assert.deepEqual(
        idsIn('- The API listens on port 3000.', '  - [ ] Add TLS', '', '|a|b|', '|-|-|', '|c|d|'),
        ['fbf0a56bfe', 'fcdda691df', 'ae7c9fb3e6'],
      );
    });

    it('survive a formatter, and other line endings', async () => {
      const ids = idsIn(page);
      assert.equal(new Set(ids).size, 11);
      for (const printWidth of [20, 80, 500])
        for (const proseWrap of ['always', 'never'] as const)
          assert.deepEqual(idsIn(await format(page, { parser: 'markdown', proseWrap, printWidth })), ids);
      assert.deepEqual(idsIn(page.replaceAll('\n', '\r\n')), ids);
    });

    it('survive a move to another place, heading or page', () => {
      const items = ['- Parcels are weighed.', '- Vans leave at six.', '- Labels are printed.'];
      const ids = idsIn('## Desk', '', ...items).sort();
      const moves = fc.shuffledSubarray(items, { minLength: 3 });
      fc.assert(
        fc.property(moves, fc.nat(3), (order, cut) => {
          const moved = statementsIn({
            tech: lines('## Depot', '', ...order.slice(0, cut)),
            'topics/vans': lines('# Vans', '', ...order.slice(cut)),
          });
          assert.deepEqual(moved.map(({ id }) => id).sort(), ids);
        }),
        runs(17, 20),
      );
      assert.equal(
        lastId('```', 'src/', '└── a.ts', '```'),
        idsIn('```', 'src/', '├── a.ts', '└── b.ts', '```')[1],
      );
    });

    it('change with the meaning', () => {
      const table = ['|Role|Reads|Writes|', '|-|-|-|'];
      const pairs = [
        [['- Port 3000'], ['- Port 3001']],
        [['- Node >= 3.0'], ['- Node < 30']],
        [['- Written in C#'], ['- Written in C++']],
        [['- [ ] Add TLS'], ['- [x] Add TLS']],
        [
          ['## Next steps', '- TLS'],
          ['## What works', '- TLS'],
        ],
        [
          ['- Used', '  - Redis'],
          ['- Not used', '  - Redis'],
        ],
        [
          ['We use:', '- Redis'],
          ['We avoid:', '- Redis'],
        ],
        [
          [...table, '|guest|yes||'],
          [...table, '|guest||yes|'],
        ],
        [
          ['```', 'a/', '└── x.ts', '```'],
          ['```', 'b/', '└── x.ts', '```'],
        ],
        [
          ['```mermaid', 'A[Desk]', 'A --> B', '```'],
          ['```mermaid', 'A[Van]', 'A --> B', '```'],
        ],
      ];
      for (const [one, other] of pairs) assert.notEqual(lastId(...one), lastId(...other), other.join(' '));
      const inBank = (home: string) => statementsIn({ tech: 'The same words.' }, home)[0].id;
      assert.notEqual(inBank('packages/a'), inBank('packages/b'));
    });

    it('are shared by two sentences that say the same, but not by two scraps under different headings', () => {
      const twice = (row: string) => new Set(idsIn('## Web', row, '## Worker', row)).size;
      assert.equal(twice('- The API listens on port 3000.'), 1);
      assert.equal(twice('- Port: 3000'), 2);
    });
  });
});
