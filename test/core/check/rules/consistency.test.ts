import assert from 'node:assert/strict';
import {
  ACTIVE,
  BRIEF,
  build,
  expectFindings,
  findingsIn,
  packageJson,
  PATTERNS,
  PROGRESS,
  TECH,
} from '../../../support/expectations';
import { lines, source } from '../../../support/repository';

describe('done-next-step', () => {
  it('reports a step whose whole point exists', async () => {
    await expectFindings('done-next-step', {
      history: [
        {
          'src/main.ts': source('main'),
          'src/stub.ts': '',
          'package.json': packageJson({ dependencies: { zod: '^3.0.0' } }),
        },
        { 'src/export/csv.ts': source('csv') },
      ],
      bank: {
        [ACTIVE]: lines(
          '# Active Context',
          '',
          '## Next Steps',
          '- [ ] Create `«src/export/csv.ts»`',
          '- [ ] Add tests to `src/main.ts`',
          '- [ ] Add `src/main.ts` to the build',
          '- [ ] Create `src/export/pdf.ts`',
          '- [ ] Create `src/stub.ts`',
          '- [x] Create `src/main.ts`',
          '- `«src/main.ts»` を作成する',
          '- Write ‹progress.md›',
          '- Install ‹Zod›',
          '- Install Axios',
        ),
        [PROGRESS]: lines('# Progress', '', '## 2025-03-04', '- [ ] Create `src/main.ts`'),
      },
    });
  });
});

describe('contradiction', () => {
  it('reports a task in the file with less authority, and names the other', async () => {
    const { findings } = await expectFindings('contradiction', {
      bank: {
        [ACTIVE]: lines(
          '# Active',
          '',
          '- [ ] Print labels for return parcels',
          '- [ ] Write tests',
          '- 🚧 Import the carrier price list',
        ),
        [PROGRESS]: lines(
          '# Progress',
          '',
          '- «[x] Print labels for **return** parcels»',
          '- [x] Write tests',
          '- ‹✅ Import the carrier price list›',
        ),
      },
    });
    assert.equal(
      findings[0].text,
      'This task is done here, but open in activeContext.md:3, which has more authority.',
    );
  });

  it('reports two versions only where no manifest settles it', async () => {
    const { findings } = await expectFindings('contradiction', {
      history: [{ 'package.json': packageJson({ dependencies: { react: '^19.0.0' } }) }],
      bank: {
        [BRIEF]: lines('- PostgreSQL 16', '- React 19', '- Redis 7'),
        [TECH]: lines('- ‹PostgreSQL 14›', '- React 18', '- Redis 7.2'),
      },
    });
    assert.equal(
      findings[0].text,
      'This says PostgreSQL 14, but projectbrief.md:1, which has more authority, says 16.',
    );
  });
});

describe('unrecorded-change', () => {
  const many = (folder: string) =>
    Object.fromEntries(Array.from({ length: 10 }, (_, i) => [`${folder}/f${i}.ts`, '']));
  const history = [
    {
      'package.json': packageJson({
        dependencies: { express: '^5.0.0', react: '^19.0.0', lodash: '^4.0.0' },
      }),
      'packages/rates/package.json': packageJson({ name: '@desk/rates' }),
      'examples/demo/package.json': packageJson({ name: 'demo' }),
      ...many('kiosk'),
      ...many('src'),
      'small/a.ts': '',
    },
  ];

  it('names the frameworks, packages and large folders that no page mentions', async () => {
    const findings = await findingsIn(
      build({ history, bank: { [TECH]: '# Tech\n\nReact\n', [PATTERNS]: '# Patterns\n' } }),
      'unrecorded-change',
    );
    assert.deepEqual(
      findings.map(({ file, severity, text }) => [file, severity, text]),
      [
        [PATTERNS, 'info', 'The bank never mentions these packages: packages/rates.'],
        [PATTERNS, 'info', 'The bank never mentions these folders: kiosk/.'],
        [TECH, 'info', 'The project depends on Express, which the bank never mentions.'],
      ],
    );
  });

  it('is content with a mention anywhere', async () => {
    await expectFindings('unrecorded-change', {
      history,
      bank: { [PROGRESS]: 'The Kiosk runs on Express.js and React, with `@desk/rates`.\n' },
    });
  });
});
