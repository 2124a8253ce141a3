import assert from 'node:assert/strict';
import { BRIEF, expectFindings, packageJson, TECH } from '../../../support/expectations';
import { lines, source } from '../../../support/repository';

const withPackages = (...names: string[]) =>
  packageJson({ dependencies: Object.fromEntries(names.map((name) => [name, '^1.0.0'])) });

describe('stale-dependency', () => {
  it('reports what left and what never came', async () => {
    const { findings } = await expectFindings('stale-', {
      history: [
        {
          'package.json': withPackages('react', 'zustand', 'motion'),
          'src/main.ts': source('main'),
          'index.html': '<script src="https://cdn.example.com/npm/chart.js@4"></script>\n',
          'compose.yaml': 'services:\n  db:\n    image: postgres:16\n',
        },
        { 'package.json': withPackages('react', 'next-intl') },
      ],
      bank: {
        [TECH]: lines(
          '# Tech Context',
          '',
          '## Technologies Used',
          '- **UI:** React',
          '- **State:** «Zustand»',
          '- **HTTP client:** «Axios»',
          '- **Charts:** Chart.js',
          '- **Database:** PostgreSQL 16',
          '',
          '## Constraints',
          '- Respect reduced motion.',
          '- We chose not to use Redux.',
          '',
          '## Future Ideas',
          '- Playwright for browser tests',
        ),
      },
    });
    assert.match(findings[0].text, /^Zustand was removed from package.json in [\da-f]{7}/);
    assert.equal(findings[1].text, 'Axios is not used here: no manifest, configuration or code has it.');
  });

  it('takes no wrapped word, and no end of a word with an accent, for an entry of the list', async () => {
    await expectFindings('stale-', {
      history: [{ 'package.json': withPackages('react', 'zod'), 'src/main.ts': source('main') }],
      bank: {
        [TECH]: lines(
          '## Stack',
          '- react',
          '- zod',
          '- Payments, which are',
          '  flag-gated.',
          '- Tüm UI: temiz',
        ),
      },
    });
  });

  it('only hints at an unknown name after a label, which may be no package', async () => {
    await expectFindings('stale-', {
      history: [{ 'package.json': withPackages('react', 'zod'), 'src/main.ts': source('main') }],
      bank: {
        [TECH]: lines('## Stack', '- react', '- zod', '- `«left-pad»`', '- Model: `‹word-vectors-two›`'),
      },
    });
  });

  it('takes an import, a marker file or a bringer for use, but no comment, ignore rule or text file', async () => {
    await expectFindings('stale-', {
      history: [
        {
          'package.json': withPackages('next', '@types/jest'),
          'src/main.ts': "import dayjs from 'dayjs';\n// later: lodash\n",
          'infra/main.tf': '',
          '.gitignore': '.storybook/\n',
          'docs/stack.txt': 'Axios\n',
        },
      ],
      bank: {
        [TECH]: lines(
          '## Stack',
          '- Day.js',
          '- Terraform',
          '- Webpack',
          '- «Lodash»',
          '- «Storybook»',
          '- «Jest»',
          '- «Axios»',
          '- **«Express»**: web server',
        ),
      },
    });
  });

  it('keeps quiet about choices, hosts, prerequisites, comparisons and wishes', async () => {
    await expectFindings('stale-', {
      history: [{ 'package.json': withPackages('react', 'vitest'), 'src/main.ts': source('main') }],
      bank: {
        [TECH]: lines(
          '## Stack',
          '- Jest or Mocha',
          '- Vitest/«Jest»',
          '- npm/pnpm',
          '- Deployed on Vercel',
          '- Smaller than Electron',
          '- Vitest over Mocha',
          '- Story book, for the onboarding',
          '- State follows the Redux pattern',
          '- A file-based store',
          '',
          '## Prerequisites',
          '- Docker',
          '',
          '## Backend',
          '- Django',
          '- Redis',
        ),
        [BRIEF]: lines('## Stack', '- Axios'),
      },
    });
  });

  it('keeps quiet in a project that has no code yet, or a manifest that cannot be read', async () => {
    const bank = { [TECH]: lines('## Stack', '- React', '- Axios') };
    await expectFindings('stale-', { bank });
    await expectFindings('stale-', {
      history: [{ 'package.json': withPackages('react'), 'web/package.json': '{ "depend' }],
      bank,
    });
  });

  it('recognises a package outside the catalogue by its neighbours or its past', async () => {
    await expectFindings('stale-', {
      history: [
        { 'package.json': withPackages('tiny-rates', 'label-kit', 'zone-math', 'barcodery') },
        { 'package.json': withPackages('tiny-rates', 'label-kit', 'zone-math') },
      ],
      bank: {
        [TECH]: lines(
          '## Libraries',
          '- `tiny-rates`',
          '- `label-kit`',
          '- `zone-math`',
          '- `«label-parse»`',
          '- **«Barcodery»**: draws labels',
          '- **Routing**: by zone',
        ),
      },
    });
  });

  it('takes an import or an address for use of a removed package, but no leftover name or test', async () => {
    await expectFindings('stale-', {
      history: [
        { 'package.json': withPackages('react', 'stripe', 'openai', 'dayjs', 'htmx.org') },
        {
          'package.json': withPackages('react'),
          'src/a.ts': "import dayjs from 'dayjs';\nfetch('https://api.openai.com/v1');\nuser.stripeId = 1;\n",
          'templates/page.html': '<script src="htmx.js"></script>\n',
          'src/a.test.ts': "import Stripe from 'stripe';\n",
        },
      ],
      bank: { [TECH]: lines('## Stack', '- «Stripe», with no retries', '- OpenAI', '- Day.js', '- htmx') },
    });
  });

  it('hints at a library that is declared and that the code has stopped using', async () => {
    const { findings } = await expectFindings('stale-', {
      history: [
        {
          'package.json': withPackages('zustand', 'dayjs', 'label-kit'),
          'src/a.ts': "import 'zustand';\nimport 'dayjs';\n",
        },
        { 'src/a.ts': "import 'dayjs';\n" },
      ],
      bank: { [TECH]: lines('## Stack', '- ‹Zustand›', '- Day.js', '- `label-kit`') },
    });
    assert.match(
      findings[0].text,
      /^Zustand is still declared, but no code uses it any more\. It was in src\/a\.ts/,
    );
  });
});
