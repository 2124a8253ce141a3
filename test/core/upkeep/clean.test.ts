import assert from 'node:assert/strict';
import { ACTIVE, findingsIn, PROGRESS, TECH } from '../../support/expectations';
import { MEMORY, memoryPage } from '../../support/otherTools';
import { Folder, lines, Repository, source, type FileSet } from '../../support/repository';
import { ARCHIVE, archivedIn, clean, story } from './cleaning';

const item = (date: string, name: string) => `- ${date}: ${story(name)}`;
const bank = (rows: string[], others: FileSet = {}) =>
  new Folder({ [PROGRESS]: lines('# Progress', '', ...rows), ...others });
const namesIn = (text: string) => [...text.matchAll(/shipped (\w+)/g)].map(([, name]) => name).join(' ');

/** The names of the stories that leave when all that may go does. */
async function archivedOf(...rows: string[]) {
  const folder = bank(rows);
  await clean(folder);
  assert.deepEqual((await clean(folder)).plan.changes, []);
  return namesIn(archivedIn(folder));
}

const LOG = [
  item('2025-04-01', 'd'),
  item('2025-03-01', 'c'),
  item('2025-02-01', 'b'),
  item('2025-01-01', 'a'),
];

describe('planClean', () => {
  it('takes "Active" over a log of recent changes for the title of the page', async () => {
    const keptOf = async (...rows: string[]) => {
      const folder = bank([], { [ACTIVE]: lines('# Active', '', ...rows, '', ...LOG) });
      await clean(folder);
      return namesIn(folder.read(ACTIVE));
    };
    assert.equal(await keptOf('## Recent changes'), 'd');
    assert.equal(await keptOf('## Label printing'), 'd c b a');
  });

  describe('in an index, whose archive is two folders down', () => {
    const indexWith = (...rows: string[]) =>
      new Folder({ [MEMORY]: memoryPage(['Whistling.', '', '## Recent changes', '', ...rows]) });

    it('keeps links leading where they did', async () => {
      const folder = indexWith(...LOG, `${item('2024-12-01', 'z')}, see [the stack](details/tech.md)`);
      await clean(folder.write({ 'memory-bank/details/tech.md': '# Tech\n' }));
      assert.match(
        folder.read('memory-bank/details/archive/MEMORY-2024-12.md'),
        /\[the stack\]\(\.\.\/\.\.\/details\/tech\.md\)/,
      );
    });

    it('leaves one link however often it is cleaned', async () => {
      const folder = indexWith(...LOG);
      await clean(folder);
      folder.write({ [MEMORY]: folder.read(MEMORY).replace(LOG[0], `${item('2025-05-01', 'e')}\n$&`) });
      await clean(folder, 1, '2026-04-15');
      assert.deepEqual(folder.read(MEMORY).match(/^Older entries.*/gm), [
        'Older entries: [archive](details/archive/MEMORY-2025-04.md) <!-- memory-bank:archive v1 -->',
      ]);
    });
  });

  it('moves entries word for word under their headings, leaves one link and says what moved', async () => {
    const folder = bank(['## Recent changes', '', ...LOG, '', '## Next steps', '', '- Label printing']);
    const { notes, fits, before, after } = await clean(folder);
    assert.equal(
      folder.read(PROGRESS),
      lines(
        ...['# Progress', ''],
        'Older entries: [archive](archive/progress-2025-01.md) <!-- memory-bank:archive v1 -->',
        ...['', '## Recent changes', '', LOG[0], '', '## Next steps', '', '- Label printing'],
      ),
    );
    assert.equal(
      folder.read(ARCHIVE),
      lines('# Archived from [progress.md](../progress.md)', '', '## Recent changes', '', ...LOG.slice(1)),
    );
    assert.match(notes, /entries: 3, dated 2025-01-01 to 2025-03-01[^]*does not fit/);
    assert.ok(!fits && after < before);
    assert.equal((await clean(folder)).before, after);
  });

  for (const [order, rows] of Object.entries({ newest: LOG, oldest: LOG.toReversed() })) {
    it(`stops once the bank fits with room for the next entry, in a log with the ${order} first`, async () => {
      const folder = bank(['## History', ...rows]);
      const { before, plan } = await clean(folder, 10_000);
      assert.deepEqual(plan.changes, []);
      assert.ok((await clean(folder, before - 1)).fits);
      assert.equal(namesIn(folder.read(ARCHIVE)), order === 'newest' ? 'b a' : 'a b');
      assert.deepEqual((await clean(folder, before - 1)).plan.changes, []);
    });
  }

  it('takes the oldest of both files first', async () => {
    const active = lines(
      '# Active Context',
      '## Recent changes',
      item('2025-05-01', 'y'),
      item('2024-05-01', 'x'),
    );
    const folder = bank(['## History', ...LOG], { [ACTIVE]: active });
    await clean(folder, (await clean(folder, 10_000)).before - 1);
    assert.equal(namesIn(folder.read('memory-bank/archive/activeContext-2024-05.md')), 'x');
    assert.equal(namesIn(folder.read(ARCHIVE)), 'b a');
  });

  const FORMS: Record<string, (date: string, name: string) => string[]> = {
    sections: (date, name) => [`## ${date}`, '', story(name), '', '### Files', '- `a.ts`', ''],
    'named sections': (date, name) => [`## Recently completed (${date})`, `- ${story(name)}`],
    'stamped sections': (date, name) => ['## Label fix ✅', `**Date**: ${date}`, '', story(name), ''],
    'bold lines': (date, name) => [`**${date}**`, '', '**Changes:**', `- ${story(name)}`, ''],
    'bare lines': (date, name) => [`[${date} 10:00:00] - ${story(name)}`],
    'ticked items': (date, name) => [`- [x] ${story(name)} (${date})`, '  - with a detail'],
  };
  for (const [form, entry] of Object.entries(FORMS)) {
    it(`reads ${form}`, async () => {
      const rows = [...entry('2025-01-01', 'a'), ...entry('2025-02-01', 'b'), ...entry('2025-03-01', 'c')];
      assert.equal(await archivedOf(...rows), 'a b');
    });
  }

  it('repeats the header of a table, and keeps its open rows', async () => {
    const header = ['| Date | Change | Status |', '| --- | --- | --- |'];
    const row = (date: string, name: string, status: string) => `| ${date} | ${story(name)} | ${status} |`;
    const rows = [
      row('2025-01-01', 'a', 'Open'),
      row('2025-02-01', 'b', 'Done'),
      row('2025-03-01', 'c', 'Done'),
    ];
    const folder = bank(['## Tasks', '', ...header, ...rows]);
    await clean(folder);
    assert.ok(archivedIn(folder).endsWith(lines('## Tasks', '', ...header, rows[1])));
    assert.ok(folder.read(PROGRESS).endsWith(lines(...header, rows[0], rows[2])));
  });

  it('reads logs in other languages, and day-first dates', async () => {
    for (const [heading, first, second] of [
      ['最近の変更', '2025年1月2日', '2025年2月1日'],
      ['更新日志', '2025/1/2', '2025/2/1'],
      ['История изменений', '2 января 2025', '1 февраля 2025'],
      ['Mudanças recentes', '25/01/2025', '01/02/2025'],
      ['Historial', '2 de enero de 2025', '1 de febrero de 2025'],
      ['Historique', '2 janvier 2025', '1er février 2025'],
    ])
      assert.equal(await archivedOf(`## ${heading}`, item(first, 'a'), item(second, 'b')), 'a', heading);
  });

  describe('never moves', () => {
    for (const heading of [
      ...[
        'Current focus',
        'Next steps',
        'Known issues',
        'Recent decisions',
        'In progress',
        'Lessons learned',
      ],
      ...[
        '現在の作業フォーカス',
        '已知问题',
        'Принятые решения',
        'Próximos passos',
        'Decisiones',
        'Problèmes connus',
      ],
    ]) {
      it(`what is under "${heading}"`, async () => {
        const ticked = LOG.map((row) => row.replace('- ', '- [x] '));
        assert.equal(await archivedOf(`## ${heading}`, ...ticked, '### History', ...ticked), '');
      });
    }

    it('an entry with an open task, a known issue or a decision in it', async () => {
      for (const inner of [
        '- [ ] retry',
        '- 🔄 retry',
        '- TODO retry',
        '- Known issue: slow',
        '- We decided on UTC',
        '- Next: retry',
      ]) {
        assert.equal(await archivedOf('## History', ...LOG.slice(0, 3), `  ${inner}`, LOG[3]), 'c a', inner);
        const sections = ['## 2025-01-01', story('a'), inner, '## 2025-02-01', story('b'), '## 2025-03-01'];
        assert.equal(await archivedOf(...sections), 'b', inner);
      }
    });

    it('a rule in a finished report, though a report that only built rules goes', async () => {
      for (const [inner, moved] of [
        ['- Rules: prices are in cents', 'b'],
        ['- Known errors: timeouts', 'b'],
        ['- Alert rules: one for each queue', 'a b'],
      ]) {
        const reports = [
          '## Alerts completed (2025-01-01)',
          story('a'),
          inner,
          '## 2025-02-01',
          story('b'),
          '## 2025-03-01',
        ];
        assert.equal(await archivedOf(...reports), moved, inner);
      }
    });

    it('user blocks, managed blocks, conflicts and what a comment silences', async () => {
      for (const [open, close] of [
        ['<!-- USER_BLOCK_START -->', '<!-- USER_BLOCK_END -->'],
        ['<!-- memory-bank:begin v=1 hash=00 -->', '<!-- memory-bank:end -->'],
        ['<<<<<<< ours', '>>>>>>> theirs'],
        ['<!-- memory-bank-ignore secret -->', ''],
      ])
        assert.equal(
          await archivedOf('## History', ...LOG.slice(0, 2), '', open, LOG[2], '', close, '', LOG[3]),
          'c a',
        );
    });

    it('what works, procedures, dated notes or plans with a date', async () => {
      const plain = ['a', 'b', 'c'].map((name) => `- ✅ ${story(name)}`);
      for (const heading of ['What works', 'Completed features', 'Code changes', 'Audit log'])
        assert.equal(await archivedOf(`## ${heading}`, ...plain), '', heading);
      assert.equal(await archivedOf('## Notes', ...LOG), '');
      assert.equal(await archivedOf('## History', item('2027-01-01', 'z'), ...LOG.slice(0, 2)), 'c');
    });

    it('the stamp at the foot of the page, or a fence that is never closed', async () => {
      const log = ['## 2025-02-01', story('b'), '## 2025-01-01', story('a'), ''];
      const folder = bank([...log, '*Last updated: 2025-02-01*']);
      await clean(folder);
      assert.ok(folder.read(PROGRESS).endsWith(lines(story('b'), '', '*Last updated: 2025-02-01*')));
      assert.equal(await archivedOf(...log, '```', 'code'), '');
    });
  });

  describe('with undated entries', () => {
    const undated = (...names: string[]) =>
      lines('# Progress', '## Completed', ...names.map((name) => `- ${story(name)}`));

    it('learns the order of the log from git', async () => {
      for (const last of [undated('a', 'b', 'c'), undated('c', 'b', 'a')]) {
        const repository = new Repository(
          { [PROGRESS]: undated('a') },
          { [PROGRESS]: last.replace(/- shipped c.*\n/, '') },
          { [PROGRESS]: last },
        );
        await clean(repository);
        assert.equal(namesIn(repository.read(PROGRESS)), 'c');
      }
    });

    it('follows their numbers', async () => {
      const phases = ['a', 'b', 'c'].flatMap((name, at) => [`## Phase ${at + 9} (completed)`, story(name)]);
      assert.equal(await archivedOf(...phases), 'a b');
    });

    it('keeps both ends where nothing tells, and says so', async () => {
      const folder = new Folder({ [PROGRESS]: undated('a', 'b', 'c', 'd') });
      assert.match((await clean(folder)).notes, /both ends stay/);
      assert.equal(namesIn(folder.read(PROGRESS)), 'a d');
    });
  });

  describe('keeps links working', () => {
    const sections = (old: string, recent = '') => [
      ...['## 2025-02-01', '', `${story('b')} ${recent}`, '', '### Notes', ''],
      ...['## 2025-01-01', '', `${story('a')} ${story('a')} ${old}`, '', '### Notes', ''],
    ];

    it('out of moved text', async () => {
      const kept = '[w](https://example.com/a) [r](/src/a.ts) [s](src/a.ts) `[c](techContext.md)`';
      const folder = bank(
        sections(
          `[t](./techContext.md#stack) ![i](<img/a b.png>) <a href="../src/a.ts">a</a> [n](#notes) [m](#notes-1) ${kept}`,
        ),
        { 'src/a.ts': '' },
      );
      await clean(folder);
      const moved = '[t](../techContext.md#stack) ![i](<../img/a b.png>) <a href="../../src/a.ts">a</a>';
      assert.ok(
        folder.read(ARCHIVE).includes(`${moved} [n](../progress.md#notes) [m](#notes) ${kept}`),
        folder.read(ARCHIVE),
      );
    });

    it('into moved text, from the page and from records', async () => {
      const task = 'memory-bank/tasks/one.md';
      const folder = bank(sections('', '[o](#2025-01-01) [n](#notes)'), {
        [task]: '[o](../progress.md#notes-1)\n',
      });
      await clean(folder);
      assert.ok(folder.read(PROGRESS).includes('[o](archive/progress-2025-01.md#2025-01-01) [n](#notes)'));
      assert.equal(folder.read(task), '[o](../archive/progress-2025-01.md#notes)\n');
    });

    it('by keeping an entry that a current page or the project links to', async () => {
      for (const others of [
        { [TECH]: '[o](progress.md#2025-01-01)' },
        { 'README.md': `[o](${PROGRESS}#notes-1)` },
      ] as FileSet[])
        assert.deepEqual((await clean(bank(sections(''), others))).plan.changes, []);
    });

    it('with reference definitions and footnotes', async () => {
      const definitions = [
        '[both]: techContext.md',
        '[old]: ../a.ts "Title"',
        '[unused]: b.md',
        '[^1]: A note.',
      ];
      const folder = bank([...sections('[x][both] [Old] [^1]', '[both]'), ...definitions]);
      await clean(folder);
      assert.ok(
        folder.read(PROGRESS).endsWith(lines('### Notes', '', definitions[0], definitions[2])),
        folder.read(PROGRESS),
      );
      assert.ok(
        folder
          .read(ARCHIVE)
          .endsWith(lines('', '[both]: ../techContext.md', '[old]: ../../a.ts "Title"', '[^1]: A note.')),
      );
    });
  });

  describe('on a later run', () => {
    const addTo = (folder: Folder, row: string) =>
      folder.write({ [PROGRESS]: folder.read(PROGRESS).replace('## History\n', `## History\n${row}\n`) });

    it("appends to the file of its oldest entry's month, or starts one that links to the last", async () => {
      const folder = bank([
        '## History',
        item('2025-01-20', 'b'),
        item('2025-01-10', 'a'),
        item('2025-01-01', 'z'),
      ]);
      await clean(folder);
      const first = folder.read(ARCHIVE);
      await clean(addTo(folder, item('2025-05-01', 'e')), 1, '2026-04-02');
      assert.ok(folder.read(ARCHIVE).startsWith(first));
      assert.equal(namesIn(folder.read(ARCHIVE)), 'a z b');
      await clean(addTo(folder, item('2025-06-01', 'f')));
      assert.deepEqual(folder.read(PROGRESS).match(/.*archive.*/g), [
        'Older entries: [archive](archive/progress-2025-05.md) <!-- memory-bank:archive v1 -->',
      ]);
      assert.ok(folder.read(ARCHIVE.replace('-01', '-05')).includes('](progress-2025-01.md)'));
    });

    it('starts a new file where adding to the old one is not safe', async () => {
      for (const text of ['```\nopen', '<!-- open', '[x]: other.md\n', Buffer.from([0xc3, 0x28, 0, 0])]) {
        const folder = bank(['## History', ...LOG, '  see [x]', '', '[x]: mine.md'], { [ARCHIVE]: text });
        await clean(folder);
        assert.equal(folder.read(ARCHIVE), text.toString());
        assert.equal(namesIn(folder.read(ARCHIVE.replace('.md', '_2.md'))), 'c b a');
      }
    });
  });

  it('keeps CRLF and front matter', async () => {
    const text = lines('---', 'tags: [a]', '---', '## History', ...LOG).replaceAll('\n', '\r\n');
    const folder = new Folder({ [PROGRESS]: text });
    await clean(folder);
    assert.ok(folder.read(PROGRESS).startsWith('---\r\ntags: [a]\r\n---\r\n\r\nOlder entries'));
    assert.doesNotMatch(folder.read(PROGRESS) + folder.read(ARCHIVE), /(?<!\r)\n/);
  });

  it('is no review and makes no finding, before or after it is committed', async () => {
    const rows = [
      '# Progress',
      '[first](#2025-01-01)',
      '## 2025-02-01',
      story('b'),
      '## 2025-01-01',
      story('a'),
    ];
    const repository = new Repository({
      [PROGRESS]: lines(...rows, story('a'), '[code](../src/a.ts)'),
      '.memorybank.json': '{ "behindAfterCommits": 2 }',
    });
    for (const name of ['a', 'b']) repository.commit({ 'src/a.ts': source(name) });
    const found = async () => (await findingsIn(repository)).map(({ rule, text }) => `${rule} ${text}`);
    const before = await found();
    assert.ok(before.some((finding) => finding.startsWith('behind-code')));
    await clean(repository);
    assert.equal(namesIn(repository.read(PROGRESS)), 'b');
    assert.deepEqual(await found(), before);
    repository.commit();
    assert.deepEqual(await found(), before);
  });

  it("keeps the links between two pages' archives when both grow", async () => {
    const log = [
      '## Recent changes',
      ...['03', '02', '01'].flatMap((day) => [`### 2025-01-${day}`, story('a')]),
    ];
    const other = 'memory-bank/archive/activeContext-2025-01.md';
    const folder = bank(log, {
      [ACTIVE]: lines('# Context', ...log),
      [ARCHIVE]: '[a](../activeContext.md#2025-01-01)\n',
      [other]: '[p](../progress.md#2025-01-01)\n',
    });
    await clean(folder);
    assert.deepEqual(
      [ARCHIVE, other].map((path) => folder.read(path).split('\n')[0]),
      ['[a](activeContext-2025-01.md#2025-01-01)', '[p](progress-2025-01.md#2025-01-01)'],
    );
  });

  it('moves nothing and counts no saving where an agent loads the archive anyway', async () => {
    const text = lines('# Context', '## History', ...LOG);
    const kilo = new Folder({ '.kilocode/rules/memory-bank/context.md': text });
    const { notes, plan, before, after } = await clean(kilo);
    assert.match(notes, /loads all of \.kilocode\/rules/);
    assert.deepEqual([plan.changes, after], [[], before]);
  });

  it("moves its own link to the archive, and not the user's beside it", async () => {
    const pointer = (month: string, count: number) =>
      `[Mine](archive/mine.md). Older entries: [archive](archive/progress-${month}.md) <!-- memory-bank:archive v1 ${count} -->`;
    const folder = bank([pointer('2024-11', 1), '', '## Recent changes', '', ...LOG]);
    await clean(folder);
    assert.ok(folder.read(PROGRESS).includes(pointer('2025-01', 1).split('<!--')[0]), folder.read(PROGRESS));
  });
});
