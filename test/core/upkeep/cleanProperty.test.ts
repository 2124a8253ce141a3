import assert from 'node:assert/strict';
import fc from 'fast-check';
import { isReview } from '../../../src/core/bank/reviewChange';
import { parseDocument } from '../../../src/core/markdown/parse';
import { planClean } from '../../../src/core/upkeep/clean/clean';
import { undoLast } from '../../../src/node/writing/undo';
import { ACTIVE, PROGRESS } from '../../support/expectations';
import { runs } from '../../support/properties';
import { Folder } from '../../support/repository';
import { ARCHIVE, archivedIn, bytesOf, clean, projectOn, story } from './cleaning';

const date = fc
  .integer({ min: 0, max: 400 })
  .map((days) => new Date(Date.UTC(2025, 0, days)).toISOString().slice(0, 10));

/** Each `§` becomes a number of its own, and a line with `KEEP` must stay. */
const FORMS: ((day: string) => string[])[] = [
  (day) => [`- ${day}: ${story('§')}`],
  (day) => [`1. [x] ${story('§')} (${day})`, '   - 配送ラベルを追加 § [t](techContext.md)'],
  (day) => [`- [x] ${day} ${story('§')}`, '  - [ ] KEEP §'],
  (day) => ['', `### ${day} §`, story('§'), '```', '## not a heading §', '```'],
  (day) => ['', `## Session ${day}`, '', `> ${story('§')}`, '', '---', ''],
  (day) => ['', `**${day}**`, `- ${story('§')}`, '', '  more §', ''],
  (day) => ['', `[${day}] ${story('§')}`, `[${day}] ${story('§')}`, ''],
  (day) => [
    '',
    '| Date | Change |',
    '| - | - |',
    `| ${day} | ${story('§')} |`,
    `| 2024-01-01 | ✅ ${story('§')} |`,
    '',
  ],
  (day) => ['', '<!-- USER_BLOCK_START -->', `- ${day}: KEEP ${story('§')}`, '<!-- USER_BLOCK_END -->', ''],
  (day) => ['', '## Known issues', `- [x] ${day}: KEEP ${story('§')}`, '', '## History'],
  () => [`- ${story('§')} [see][doc]`],
  () => ['', '[doc]: ../docs/a.md', ''],
  () => ['', 'Completed:'],
  () => ['', 'Recent changes', '--------------'],
  () => ['', '## Recent changes'],
  () => ['', 'Some prose §', ''],
];

const page = fc
  .record({
    pieces: fc.array(fc.tuple(fc.constantFrom(...FORMS), date), { minLength: 4, maxLength: 30, size: 'max' }),
    start: fc.constantFrom('', '# Progress\n', '---\ntags: [a]\n---\n# Progress\n\n## History\n'),
    ending: fc.constantFrom('\n', '\r\n'),
    mark: fc.constantFrom('', '\ufeff'),
    isEnded: fc.boolean(),
  })
  .map(({ pieces, start, ending, mark, isEnded }) => {
    let serial = 0;
    const body = pieces
      .flatMap(([form, day]) => form(day))
      .join('\n')
      .replaceAll('§', () => `n${serial++}x`);
    return mark + (start + body + (isEnded ? '\n' : '')).replaceAll('\n', ending);
  });

const withoutMark = (text: string) => text.replace(/^\ufeff/, '');

/** A link's target gains one `../` in the archive. */
const rowsOf = (text: string) => withoutMark(text).replaceAll('../', '').split(/\r?\n/).filter(Boolean);

/** What kind of block each numbered line is part of. */
const kindsOf = (text: string) =>
  parseDocument(withoutMark(text)).blocks.flatMap(({ kind, text }) =>
    (text.match(/n\d+x/g) ?? []).map((id) => `${id} ${kind}`),
  );

describe('archiving any bank', () => {
  it('loses no line, is no review, leaves a second run nothing, and is undone to the byte', async () => {
    let archived = 0;
    const older = fc.option(fc.constantFrom('# Mine\n', '- no line ending'), { nil: undefined });
    const property = fc.asyncProperty(
      page,
      page,
      older,
      fc.constantFrom(1, 500, 1200),
      async (active, progress, old, budget) => {
        const folder = new Folder({ [ACTIVE]: active, [PROGRESS]: progress });
        const planned = (await planClean(projectOn(folder), { budget })).archived;
        if (old) folder.write({ [planned.find(({ path }) => path === PROGRESS)?.archive ?? ARCHIVE]: old });
        const bytes = bytesOf(folder);
        const { plan, fits, after } = await clean(folder, budget);
        for (const [path, before] of Object.entries({ [ACTIVE]: active, [PROGRESS]: progress })) {
          const [now, archive] = [folder.read(path), archivedIn(folder, path)];
          const left = [...rowsOf(now), ...rowsOf(archive)];
          for (const row of [...rowsOf(before), ...(path === PROGRESS ? rowsOf(old ?? '') : [])]) {
            assert.ok(left.includes(row), `Lost: ${row}`);
            left.splice(left.indexOf(row), 1);
          }
          assert.deepEqual(new Set([...kindsOf(now), ...kindsOf(archive)]), new Set(kindsOf(before)));
          assert.doesNotMatch(archive, /KEEP/);
          assert.equal(now.split('memory-bank:archive').length, now === before ? 1 : 2);
          assert.ok(!isReview(withoutMark(before), withoutMark(now)));
        }
        const again = await clean(folder, budget);
        assert.deepEqual([again.plan.changes, again.before, again.fits], [[], after, fits]);
        archived += Number(plan.changes.length > 0);
        await undoLast(folder.root, { git: false });
        assert.deepEqual(bytesOf(folder), bytes);
      },
    );
    await fc.assert(property, { ...runs(4, 100), endOnFailure: true });
    assert.ok(archived >= 50, `Only ${archived} runs archived anything.`);
  });
});
