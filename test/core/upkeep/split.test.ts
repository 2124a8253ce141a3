import assert from 'node:assert/strict';
import { loadOf } from '../../../src/core/agents/budget/load';
import { findBanks } from '../../../src/core/bank/discovery';
import { isReview } from '../../../src/core/bank/reviewChange';
import { reviewsOf } from '../../../src/core/bank/reviews';
import { checkProject } from '../../../src/core/check/check';
import { planMigration } from '../../../src/core/setup/migrate/migrate';
import { planClean } from '../../../src/core/upkeep/clean/clean';
import { applyPlan } from '../../../src/node/writing/writer';
import { ACTIVE, PROGRESS } from '../../support/expectations';
import { Folder, lines, Repository } from '../../support/repository';
import { contentsOf } from '../../support/splitting';
import { projectOn, story } from './cleaning';
import { rowsAbout, section, split } from './splitting';

const TECH = 'memory-bank/techContext.md';
const BRIEF = 'memory-bank/projectbrief.md';
const topic = (name: string) => `memory-bank/topics/${name}.md`;
const headingsIn = (text: string) => text.match(/^#+ .*/gm);

const tech = (...more: string[]) =>
  lines('# Tech', '', ...section('## Billing', 'invoice'), ...section('## Routing', 'courier'), ...more);

const bankOf = async (folder: Folder) => (await findBanks(projectOn(folder)))[0]!;

describe('splitting a bank', () => {
  it('moves whole sections to topics, and leaves an index in their place', async () => {
    const folder = new Folder({
      [TECH]: lines(
        ...['# Tech', '', 'A depot tool.', ''],
        ...['## 2. 💳 Billing', '', '- **Late fees**: charged by `FeeClock`.', ''],
        ...section('### Refunds', 'refund'),
        ...['## Constraints', '', '- No network.'],
      ),
    });
    await split(folder);
    assert.equal(
      folder.read(TECH),
      lines(
        ...['# Tech', '', 'A depot tool.', '', '## Topics', ''],
        'Open one when the task concerns it, and write about it there. <!-- memory-bank:topics v1 -->',
        '',
        '- [Billing](topics/billing.md): Late fees, FeeClock, Refunds',
        ...['', '## Constraints', '', '- No network.'],
      ),
    );
    assert.equal(
      folder.read(topic('billing')),
      lines(
        ...[
          '# Billing (from [techContext.md](../techContext.md))',
          '',
          '<!-- memory-bank:topic v1 tech -->',
          '',
        ],
        ...['## 2. 💳 Billing', '', '- **Late fees**: charged by `FeeClock`.', ''],
        ...['### Refunds', '', ...rowsAbout('refund')],
      ),
    );
  });

  it('keeps the purpose, the focus, next steps, constraints and user blocks', async () => {
    const folder = new Folder({
      [BRIEF]: lines('# Brief', ...section('## What we make', 'depot'), ...section('## Markets', 'market')),
      [TECH]: tech(
        ...section('## Labels', 'label'),
        ...section('### Constraints', 'printer'),
        ...['## Mine', '<!-- USER_BLOCK_START -->', ...rowsAbout('own'), '<!-- USER_BLOCK_END -->'],
      ),
      [ACTIVE]: lines(
        ...['# Active', '## Current focus'],
        ...section('### Scanner ✅', 'scanner'),
        ...section('### Scale ✅', 'scale'),
        ...section('### Sorter', 'sorter'),
        ...section('## Next steps', 'pallet'),
        ...section('### Future ideas', 'drone'),
      ),
    });
    await split(folder);
    assert.ok(folder.has(topic('scale')) && folder.has(topic('future-ideas')));
    assert.deepEqual(headingsIn(folder.read(BRIEF)), ['# Brief', '## What we make', '## Topics']);
    assert.deepEqual(headingsIn(folder.read(TECH)), [
      '# Tech',
      '## Topics',
      '## Labels',
      '### Constraints',
      '## Mine',
    ]);
    assert.deepEqual(headingsIn(folder.read(ACTIVE)), [
      ...['# Active', '## Current focus', '### Scanner ✅', '### Sorter', '## Topics', '## Next steps'],
    ]);
  });

  it('moves the largest and least urgent first, stops when it fits, and leaves headroom', async () => {
    const folder = new Folder({
      [TECH]: tech(...section('## Storage', 'shelf', 25)),
      [PROGRESS]: lines('# Progress', ...section('## Known issues', 'jam', 30)),
    });
    const { before } = await planClean(projectOn(folder));
    const { topics, after, fits } = await split(folder, { budget: before - 10 });
    assert.deepEqual(
      topics.map(({ path }) => path),
      [topic('storage')],
    );
    assert.ok(fits && after < 0.9 * before);
    assert.equal((await loadOf(projectOn(folder), await bankOf(folder))).total, after);
  });

  it('moves no more than it must, however short the lines of the index come out', async () => {
    const names = Array.from('abcdefghijklmnopqrst', (letter) => `${letter}${letter}zone`);
    const folder = new Folder({
      [TECH]: lines('# Tech', ...names.flatMap((name) => section(`## ${name}`, name))),
    });
    const { after } = await split(folder, { budget: 2500 });
    assert.ok(after <= 2125 && after > 1700, String(after));
  });

  it('puts related sections together, and makes no scraps', async () => {
    const folder = new Folder({
      [TECH]: lines(
        '# Tech',
        ...section('## Unit tests', 'probe', 5),
        ...section('## Routing', 'courier'),
        ...section('## Coverage', 'gauge', 5),
        ...section('## Vans', 'courier', 1),
      ),
      [PROGRESS]: lines('# Progress', ...section('## What works', 'stamp', 1)),
    });
    const { topics } = await split(folder);
    assert.deepEqual(
      topics.map(({ path, sections }) => [path, ...sections.map(({ heading }) => heading)]),
      [
        [topic('unit-tests-coverage'), 'Unit tests', 'Coverage'],
        [topic('routing'), 'Routing', 'Vans'],
      ],
    );
  });

  it('takes bold labels for the headings of a page that has none', async () => {
    const nested = (name: string) => rowsAbout(name).map((row) => `  ${row}`);
    const folder = new Folder({
      [ACTIVE]: lines(
        '# Active',
        '',
        '- **Focus:** scales',
        '- **Design notes:**',
        ...nested('scale'),
        '- **Next steps:** ship',
      ),
    });
    await split(folder);
    assert.match(folder.read(ACTIVE), /scales\n- \*\*Next steps:\*\* ship\n\n## Topics/);
    assert.match(folder.read(topic('design-notes')), /^- \*\*Design notes:\*\*\n {2}- The scale/m);
  });

  it('adds to the topics that exist, and to their lines as the user left them', async () => {
    const folder = new Folder({ [TECH]: tech() });
    await split(folder);
    const edited = folder.read(TECH).replace('billing.md)', 'billing.md): money');
    folder.write({
      [TECH]: `${edited}\n${lines('## Billing', ...section('### Dunning', 'invoice', 3), ...section('## Storage', 'shelf'))}`,
    });
    const { topics } = await split(folder);
    assert.deepEqual(
      topics.map(({ path, isNew }) => [path, isNew]),
      [
        [topic('billing'), false],
        [topic('storage'), true],
      ],
    );
    assert.match(
      folder.read(TECH),
      /billing\.md\): money, Dunning\n- \[Routing.*\n- \[Storage\]\(topics\/storage\.md\)\n$/,
    );
    assert.match(folder.read(topic('billing')), /invoice step number 9[^]*### Dunning/);
  });

  it('overwrites no file, and takes no name that an agent or Windows gives a meaning', async () => {
    const folder = new Folder({
      [TECH]: tech(...section('## Agents', 'robot'), ...section('## AUX', 'cable')),
      [topic('Billing')]: 'Mine\n',
    });
    const { topics } = await split(folder);
    assert.deepEqual(
      topics.map(({ path }) => path),
      ['billing-tech', 'routing', 'agents-tech', 'aux-tech'].map(topic),
    );
    assert.equal(folder.read(topic('Billing')), 'Mine\n');
  });

  for (const name of ['journal.md', '.clinerules'])
    it(`splits the journal too, also as ${name}`, async () => {
      const journal = `memory-bank/${name}`;
      const repository = new Repository(
        {
          [ACTIVE]: '# Active\n',
          [journal]: tech('Use `src/gone.ts`.', ...section('## Constraints', 'rule')),
          'src/gone.ts': 'a',
        },
        { 'src/gone.ts': null },
      );
      const before = await contentsOf(projectOn(repository));
      await split(repository);
      assert.deepEqual(headingsIn(repository.read(journal)), ['# Tech', '## Topics', '## Constraints']);
      const after = await contentsOf(projectOn(repository));
      assert.deepEqual(
        [after.staleLines, after.statements.sort()],
        [before.staleLines, before.statements.sort()],
      );
    });

  it('leaves an immutable page alone', async () => {
    const { plan } = await split(new Folder({ [TECH]: `---\nauthority: immutable\n---\n${tech()}` }));
    assert.deepEqual(plan.changes, []);
  });

  it('puts no secret, markup or import into the index', async () => {
    const key = ['AKIA', 'Z7Q4M2XW6TLB5RCD'].join('');
    const folder = new Folder({
      [TECH]: lines(
        '# Tech',
        ...section('## Keys <b>[x](y)</b> @notes.md', 'key'),
        `### Use ${key}`,
        `- **${key}**: mine`,
      ),
    });
    await split(folder);
    assert.match(folder.read(TECH), /^- \[Keys x notes\.md\]\(topics\/keys-x-notes-md\.md\)$/m);
  });

  it('writes in the language of the page', async () => {
    const rows = Array.from(
      { length: 12 },
      (_, at) => `- 荷物${at}は受付で重さを量り、その日の一覧と照らし合わせてから担当者に渡します。`,
    );
    const folder = new Folder({ [TECH]: lines('# 技術', '## 請求の流れ', ...rows) });
    await split(folder);
    assert.match(folder.read(TECH), /## トピック[^]*\[請求の流れ\]\(topics\/請求の流れ\.md\)/);
    assert.equal(
      (await bankOf(folder)).files.find(({ path }) => path === topic('請求の流れ'))?.topicOf,
      TECH,
    );
  });
});

describe('what leads to a section that moves', () => {
  it('follows it, from inside the bank and from outside', async () => {
    const folder = new Folder({
      'docs/fees.md': 'Fees\n',
      'README.md': 'See [billing](memory-bank/techContext.md#billing).\n',
      [ACTIVE]: lines('# Active', '[routes][r]', '', '[r]: techContext.md#routing'),
      [TECH]: lines(
        ...['# Tech', '[Up](#routing)', ...section('## Billing', 'invoice')],
        'See [fees](../docs/fees.md), [routes](#routing), [now](./activeContext.md), @../docs/fees.md and a note[^n].',
        ...section('## Routing', 'courier'),
        ...['Back to [billing](#billing).', '', '## Constraints', 'None.', '', '[^n]: Net of tax.'],
      ),
    });
    await split(folder);
    assert.equal(folder.read('README.md'), 'See [billing](memory-bank/topics/billing.md#billing).\n');
    assert.match(folder.read(ACTIVE), /^\[r\]: topics\/routing\.md#routing$/m);
    assert.match(folder.read(TECH), /\[Up\]\(topics\/routing\.md#routing\)/);
    assert.match(folder.read(topic('routing')), /\[billing\]\(billing\.md#billing\)/);
    assert.ok(
      folder
        .read(topic('billing'))
        .endsWith(
          'See [fees](../../docs/fees.md), [routes](routing.md#routing), [now](../activeContext.md), @../../docs/fees.md and a note[^n].\n\n[^n]: Net of tax.\n',
        ),
    );
  });

  it('follows it from an MDX page', async () => {
    const folder = new Folder({ [TECH]: tech(), 'guide.mdx': `[b](${TECH}#billing)\n` });
    await split(folder);
    assert.equal(folder.read('guide.mdx'), `[b](${topic('billing')}#billing)\n`);
  });

  for (const [name, files] of Object.entries({
    'a user block': {
      [ACTIVE]: lines('<!-- USER_BLOCK_START -->', '[b](techContext.md#billing)', '<!-- USER_BLOCK_END -->'),
    },
    'plain words in a rule': { '.cursorrules': 'Prices: memory-bank/techContext.md#billing\n' },
    'a wiki link': { 'docs/prices.md': 'See [[techContext#Billing|the prices]].\n' },
    'a link of Cursor': { '.cursor/rules/a.mdc': '[b](mdc:memory-bank/techContext.md#billing)\n' },
  }))
    it(`keeps it in place, if that is ${name}`, async () => {
      const folder = new Folder({ [TECH]: tech(), ...files });
      await split(folder);
      assert.deepEqual(headingsIn(folder.read(TECH)), ['# Tech', '## Billing', '## Topics']);
    });
});

describe('a topic', () => {
  const stale = () => {
    const page = lines(
      ...['# Tech', '', ...section('## Billing in `src/fees.ts`', 'invoice')],
      ...[
        'Rates are in `../src/rates.ts`, see [the list](../src/list.ts).',
        '',
        ...section('## Routing', 'courier'),
      ],
    );
    const repository = new Repository();
    repository.commit(
      { [TECH]: page, 'src/fees.ts': 'a', 'src/rates.ts': 'b', 'src/list.ts': 'c' },
      'Start',
      '2025-01-05',
    );
    repository.commit({ 'src/fees.ts': null, 'src/rates.ts': null }, 'Drop', '2025-02-05');
    return repository;
  };

  it('has the findings and the statements that its sections had, and the index adds none', async () => {
    const repository = stale();
    const before = await contentsOf(projectOn(repository));
    assert.equal(before.staleLines.length, 2);
    await split(repository);
    const after = await contentsOf(projectOn(repository));
    for (const kind of ['staleLines', 'otherFindings', 'statements'] as const)
      assert.deepEqual(after[kind].sort(), before[kind].sort());
  });

  it('is missed when it is deleted', async () => {
    const repository = stale();
    await split(repository);
    repository.commit();
    repository.commit({ [topic('routing')]: null });
    const { findings } = await checkProject(projectOn(repository));
    assert.ok(findings.some(({ rule, file }) => rule === 'stale-path' && file === TECH));
  });

  it('keeps the review date of its page until somebody writes in it, which reviews its page too', async () => {
    const repository = stale();
    const dates = async () => {
      const reviews = await reviewsOf(projectOn(repository), await bankOf(repository));
      return [TECH, topic('routing')].map((path) => reviews[path]?.date);
    };
    await split(repository);
    assert.deepEqual(await dates(), ['2025-01-05', '2025-01-05']);
    repository.commit({}, 'Split', '2025-03-05');
    assert.deepEqual(await dates(), ['2025-01-05', '2025-01-05']);
    repository.commit(
      { [TECH]: `${repository.read(TECH)}\nWe now print labels abroad.\n` },
      'Note',
      '2025-04-05',
    );
    assert.deepEqual(await dates(), ['2025-04-05', '2025-01-05']);
    repository.commit(
      { [topic('routing')]: `${repository.read(topic('routing'))}- Bicycles serve downtown.\n` },
      'Note',
      '2025-05-05',
    );
    assert.deepEqual(await dates(), ['2025-05-05', '2025-05-05']);
  });

  it('belongs to a bank in a shared folder, where other pages do not', async () => {
    const folder = new Folder({
      'docs/techContext.md': tech(),
      'docs/activeContext.md': '# Active\n',
      'docs/progress.md': '# Progress\n',
      'docs/topics/guide.md': '# Guide\n',
    });
    await split(folder);
    assert.deepEqual(
      (await bankOf(folder)).files.filter(({ core }) => !core).map(({ path, role }) => `${path} ${role}`),
      ['docs/topics/billing.md tech', 'docs/topics/routing.md tech'],
    );
  });

  it('stays where it is, and a part of its page, when the layout changes', async () => {
    const folder = new Folder({ [TECH]: tech(), [ACTIVE]: '# Active\n', [PROGRESS]: '# Progress\n' });
    await split(folder);
    await applyPlan(folder.root, await planMigration(projectOn(folder), 'indexed'), { git: false });
    const { topicOf = '' } = (await bankOf(folder)).files.find(({ path }) => path === topic('billing')) ?? {};
    assert.match(topicOf, /^memory-bank\/details\//);
    assert.match(folder.read(topicOf), /\(\.\.\/topics\/billing\.md\)/);
  });

  it('can be written by the agent, and is then known by the index', async () => {
    const folder = new Folder({ [TECH]: tech() });
    await split(folder);
    folder.write({
      [TECH]: `${folder.read(TECH)}- [Plans](topics/plans.md): rates\n`,
      [topic('plans')]: '# Plans\n',
    });
    assert.equal((await bankOf(folder)).files.find(({ path }) => path === topic('plans'))?.role, 'tech');
  });
});

describe('the saving of a split', () => {
  const RULE = 'I MUST read ALL memory bank files in memory-bank/ at the start of EVERY task.\n';

  it('is made real by one sentence beside a rule that asks for every file', async () => {
    const folder = new Folder({ [TECH]: tech(), '.clinerules': RULE });
    const { after, before, rules, notes } = await split(folder);
    assert.deepEqual(rules, ['.clinerules']);
    assert.ok(folder.read('.clinerules').startsWith(RULE) && after < before / 2);
    assert.equal((await loadOf(projectOn(folder), await bankOf(folder))).total, after);
    assert.match(notes, /\.clinerules is changed/);
  });

  it('changes no rule when nothing moves', async () => {
    const { plan } = await split(new Folder({ [TECH]: '# Tech\n\nLittle.\n', '.clinerules': RULE }));
    assert.deepEqual(plan.changes, []);
  });

  it('is none in a folder that is loaded whole, so nothing moves', async () => {
    const dir = '.kilocode/rules/memory-bank';
    const { plan, notes, after, before } = await split(
      new Folder({
        [`${dir}/tech.md`]: tech(),
        [`${dir}/context.md`]: '# Now\n',
        [`${dir}/brief.md`]: '# Brief\n',
      }),
    );
    assert.deepEqual([plan.changes, after], [[], before]);
    assert.match(notes, /topics save nothing[^]*git mv/);
  });

  it('is told by a plain cleaning that does not fit', async () => {
    const {
      plan,
      fits,
      split: further,
    } = await planClean(projectOn(new Folder({ [TECH]: tech() })), { budget: 300 });
    assert.deepEqual([plan.changes, fits, further?.fits], [[], false, true]);
  });
});

describe('archiving before a day', () => {
  it('takes the older entries of a bank that fits, and no others', async () => {
    const days = ['2025-04-02', '2025-03-10', 'March 2025', '2025-03-09', '2025-01-01'];
    const folder = new Folder({
      [PROGRESS]: lines('# Progress', '## History', ...days.map((day) => `- ${day}: ${story('x')}`)),
    });
    await split(folder, { budget: undefined, split: false, before: '2025-03-10' });
    assert.deepEqual(folder.read(PROGRESS).match(/(?<=^- ).*(?=:)/gm), days.slice(0, 3));
  });
});

describe('the index of a page', () => {
  it('is sought without stalling on a heading of many spaces', () => {
    const page = `## a${' '.repeat(100_000)}!\n`;
    assert.equal(isReview(page, `${page}\n`), false);
  });
});
