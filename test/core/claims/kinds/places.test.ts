import assert from 'node:assert/strict';
import { applyEdits } from '../../../../src/core/base/edits';
import type { Finding } from '../../../../src/core/check/finding';
import { expectFindings, PATTERNS } from '../../../support/expectations';
import { lines, type Folder } from '../../../support/repository';

const padding = (count: number) => Array.from({ length: count }, (_, at) => `export const pad${at} = 1;`);

/** Each finding's line after its first fix, if it has one. */
const fixedLines = (folder: Folder, findings: Finding[]) =>
  findings.map(
    ({ file, line, fixes: [fix] }) =>
      fix && applyEdits(folder.read(file), fix.edits).split(/\r?\n/)[line - 1],
  );

describe('a cited line', () => {
  const body = ['export function coolDown() {', ...padding(20).map((row) => `  ${row}`), '}'];
  const history = [
    { 'src/kiln.ts': lines(...padding(9), ...body, ...padding(29)), 'a/twin.ts': '1\n', 'b/twin.ts': '1\n' },
  ];

  it('must be in the file', async () => {
    const { findings } = await expectFindings('stale-', {
      history,
      bank: {
        [PATTERNS]: lines(
          '- It cools at `src/kiln.ts:60`, kiln.ts:50-60 and `src/kiln.ts:7:90`.',
          '- It heats at `«src/kiln.ts:61»`.',
          '- It rests [here](«../src/kiln.ts#L55-L80»).',
          '- It vents in `«src/kiln.ts` (lines 70 to 75»).',
          '- It may be either `twin.ts:9`.',
          '```',
          'at heat (src/kiln.ts:900)',
          '```',
        ),
      },
    });
    assert.equal(findings[0].text, 'src/kiln.ts ends at line 60, before line 61.');
  });

  it('must be at or in the symbol that is named with it', async () => {
    const { repository, findings } = await expectFindings('stale-', {
      history,
      bank: {
        [PATTERNS]: lines(
          '- `coolDown()` is at `src/kiln.ts:8`, and `coolDown` (`src/kiln.ts:28`) ends there.',
          '- `coolDown()` is at `«src/kiln.ts:45»`.',
          '- `coolDown` in [kiln.ts:70-91](«../src/kiln.ts#L70-L91»)',
          '- `coolDown()` is called when `src/kiln.ts:50` runs.',
        ).replaceAll('\n', '\r\n'),
      },
    });
    assert.equal(findings[0].text, 'coolDown is at line 10 of src/kiln.ts, not at line 45.');
    assert.deepEqual(fixedLines(repository, findings), [
      '- `coolDown()` is at `src/kiln.ts:10`.',
      '- `coolDown` in [kiln.ts:10-31](../src/kiln.ts#L10-L31)',
    ]);
  });
});

describe('a symbol that is said to be in a file', () => {
  const [heat, cool] = ['heatUp', 'coolDown'].map((name) => `export function ${name}() {}`);
  const history = [
    {
      'src/kiln.ts': lines(heat, cool),
      'src/all.ts': lines(cool),
      'src/wheel.ts': lines('export class ClayWheel {}'),
    },
    {
      'src/kiln.ts': lines(heat, '// coolDown is next door'),
      'src/fan.ts': lines(cool),
      'src/all.ts': "export * from './fan';\n",
    },
  ];

  it('is reported once it has moved, in any usual notation', async () => {
    const notations: [string, string?][] = [
      ['`«coolDown»()` in `§`'],
      ['The `«coolDown»` function is defined in §.'],
      ['**«coolDown»** (`§`) cools.'],
      ['[`«coolDown»`](../§)'],
      ['`§::«coolDown»`'],
      ['`§#«coolDown»`'],
      ['`§:«coolDown»()`'],
      ['`heatUp` and `«coolDown»` from `§`', 'no fix'],
      ['`§` exports `heatUp`, `«coolDown»`.', 'no fix'],
      ['`§`: `«coolDown»`', 'no fix'],
    ];
    const rows = (file: string) => notations.map(([row]) => `- ${row.replace('§', file)}`);
    const { repository, findings } = await expectFindings('stale-', {
      history,
      bank: {
        [PATTERNS]: lines(
          ...rows('src/kiln.ts'),
          '',
          '| Name | File |',
          '|--|--|',
          '| `«coolDown»` | `kiln.ts` |',
        ),
      },
    });
    assert.match(
      findings[0].text,
      /^coolDown was removed from src\/kiln.ts in \w{7} \(.*\)\. It is defined in src\/fan.ts\.$/,
    );
    assert.deepEqual(fixedLines(repository, findings), [
      ...rows('src/fan.ts').map((row, at) => (notations[at][1] ? undefined : row.replace(/[«»]/g, ''))),
      '| `coolDown` | `fan.ts` |',
    ]);
  });

  it('is only a hint where it never was, and nothing where the line does not put it there', async () => {
    await expectFindings('stale-', {
      history,
      bank: {
        [PATTERNS]: lines(
          '- `‹ClayWheel›` in `src/kiln.ts`',
          '- `src/kiln.ts::‹glaze›`',
          '- `heatUp` (`src/kiln.ts`), `coolDown` (`src/fan.ts`)',
          '- `src/kiln.ts`: `coolDown` from `src/fan.ts`',
          '- `coolDown` reads its limits from `src/kiln.ts`.',
          '- `coolDown` in `src/all.ts`',
          '- `coolDown` (`src/kiln.ts`, `src/fan.ts`)',
        ),
      },
    });
  });
});
