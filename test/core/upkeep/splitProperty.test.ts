import assert from 'node:assert/strict';
import fc from 'fast-check';
import { isReview } from '../../../src/core/bank/reviewChange';
import { undoLast } from '../../../src/node/writing/undo';
import { runs } from '../../support/properties';
import { Folder } from '../../support/repository';
import { contentsOf, lacking } from '../../support/splitting';
import { bytesOf, projectOn } from './cleaning';
import { split } from './splitting';

const TEXT =
  'The clerk § takes each parcel from the desk, weighs it against the list of the day and hands it on to the courier';
const body = (count: number) => Array.from({ length: count }, () => `- ${TEXT}.`);

/** Each `§` becomes a number of its own, and a line with `KEEP` must stay. */
const FORMS: string[][] = [
  ['', '## Billing §', ...body(6)],
  ['', '## Routing', '', ...body(9), '', '---'],
  ['', '### Labels', ...body(5)],
  ['', '#### 配送 §', ...body(2)],
  ['', '# Part §', '', '---', '', '## Vans §', ...body(6)],
  ['', 'Storage §', '---------', ...body(6)],
  ['', '**Scales §**', ...body(6)],
  ['', '- **Doors §:** wide', ...body(6).map((row) => `  ${row}`)],
  ['', '## Constraints', '- KEEP §'],
  ['', '<!-- USER_BLOCK_START -->', '## Mine §', `- KEEP ${TEXT}`, '<!-- USER_BLOCK_END -->', ''],
  ['', '<details>', '', '## Folded §', ...body(5), '', '</details>', ''],
  ['', '```', '## not a heading §', '```', ''],
  ['', '| Name | Use |', '| - | - |', `| a§ | ${TEXT} |`, ''],
  ['', 'Built by `src/gone§.ts` and `./src/here.ts`, see [gone](../src/lost§.ts).', ''],
  [
    '',
    '§ [here](../src/here.ts), [routes](#routing), [labels](techContext.md#labels) and [now](activeContext.md).',
    '',
  ],
  ['', '§ <img src="../src/here.ts"> and [by label][doc] with a note[^n].', ''],
  ['', '[doc]: ../src/here.ts', ''],
  ['', '[^n]: Net of tax.', ''],
  ['', '<!-- memory-bank-ignore -->', '- See [quiet](../src/quiet§.ts).', ''],
  ['', `${TEXT}:`, ''],
];

const page = fc
  .record({
    pieces: fc.array(fc.constantFrom(...FORMS), { minLength: 5, maxLength: 20, size: 'max' }),
    start: fc.constantFrom('', '# Notes\n', '---\ntags: [a]\n---\n# Notes\n'),
    end: fc.constantFrom('', '\n', '\n\n---\n\nLast updated: 2025-01-01\n', '\n\n```\nnever closed\n'),
    ending: fc.constantFrom('\n', '\r\n'),
    mark: fc.constantFrom('', '\ufeff'),
  })
  .map(
    ({ pieces, start, end, ending, mark }) =>
      mark + (start + pieces.flat().join('\n') + end).replaceAll('\n', ending),
  );

const PAGES = ['techContext', 'systemPatterns', 'activeContext'].map((name) => `memory-bank/${name}.md`);

describe('splitting any bank', () => {
  it('loses no line or link, keeps its stale lines, leaves a second run nothing, and is undone to the byte', async () => {
    const seen = { splits: 0, staleLines: 0 };
    const property = fc.asyncProperty(
      fc.tuple(page, page, page),
      fc.constantFrom(1, 1500, 2500),
      async (texts, budget) => {
        let serial = 0;
        const pages = PAGES.map(
          (path, at) => [path, texts[at]!.replaceAll('§', () => `n${serial++}x`)] as const,
        );
        const folder = new Folder({ ...Object.fromEntries(pages), 'src/here.ts': 'export {};\n' });
        const [bytes, before] = [bytesOf(folder), await contentsOf(projectOn(folder))];
        const { topics, after: tokens, fits } = await split(folder, { budget });
        const after = await contentsOf(projectOn(folder));

        assert.deepEqual(lacking(before.lines, after.lines), []);
        assert.deepEqual(lacking(before.links, after.links), []);
        assert.deepEqual(after.staleLines.sort(), before.staleLines.sort());
        for (const { path } of topics) assert.doesNotMatch(folder.read(path), /KEEP/);
        for (const [path, text] of pages) assert.ok(!isReview(text, folder.read(path)));
        const again = await split(folder, { budget });
        assert.deepEqual([again.plan.changes, again.before, again.fits], [[], tokens, fits]);
        seen.splits += Number(topics.length > 0);
        seen.staleLines += before.staleLines.length;
        await undoLast(folder.root, { git: false });
        assert.deepEqual(bytesOf(folder), bytes);
      },
    );
    await fc.assert(property, { ...runs(19, 40), endOnFailure: true });
    assert.ok(seen.splits >= 25 && seen.staleLines >= 25, JSON.stringify(seen));
  });
});
