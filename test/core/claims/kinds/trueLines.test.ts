// True lines that look false to a careless reading, each beside a false one.
import { expectFindings, PATTERNS, TECH } from '../../../support/expectations';
import { lines, source } from '../../../support/repository';

const pom = (...artifacts: string[]) =>
  `<project><artifactId>shop</artifactId><dependencies>${artifacts
    .map((artifact) => artifact.split(':'))
    .map(
      ([group, name]) =>
        `<dependency><groupId>${group}</groupId><artifactId>${name}</artifactId></dependency>`,
    )
    .join('')}</dependencies></project>`;

describe('true lines', () => {
  it('may join the names of files with a slash', async () => {
    const files = ['src/cart.ts', 'src/till.ts', 'src/look.css', 'src/Shop.Service/Main.cs', '.env.example'];
    await expectFindings('stale-', {
      history: [
        {
          ...Object.fromEntries([...files, 'src/gone.ts'].map((path) => [path, source(path)])),
          '.gitignore': '.env\n',
        },
        { 'src/gone.ts': null },
      ],
      bank: {
        [PATTERNS]: lines(
          '# Patterns',
          '',
          '- `src/cart.ts/till.ts` and src/till.ts/cart.ts take the money.',
          '- `src/look.css/.scss` and `src/Shop.Service/Main.cs` draw it.',
          '- `.env/.env.example` or `.env / .env.example` hold the settings.',
          '- `src/cart.ts/«gone.ts»` count it.',
          '',
          '```',
          '├── .env / .env.example',
          '└── src/',
          '    ├── cart.ts/till.ts',
          '    └── look.css',
          '```',
        ),
      },
    });
  });

  it('may link to a heading by its rendered text', async () => {
    const guide = [
      '## Cones ![badge](b.png)',
      '## Warm <!-- draft -->',
      '## Tag <sup>beta</sup>',
      '## Build &amp; `<Test>`',
      '## [Linked][manual] page',
      '<h2 align="center">In the <em>middle</em></h2>',
      '## Heat { #spaced }',
      '## Cool {.wide #classy}',
    ];
    const anchors =
      'cones- warm- tag-beta build--test linked-page in-the-middle spaced classy user-content-heat :~:text=Heat';
    await expectFindings('stale-', {
      history: [{ 'GUIDE.md': guide.join('\n\n') }],
      bank: {
        [PATTERNS]: lines(
          ...anchors.split(' ').map((anchor) => `- [See](../GUIDE.md#${anchor})`),
          '- [See](«../GUIDE.md»#user-content-frost)',
        ),
      },
    });
  });

  it('may give a minimum or a fallback version, as a manifest may', async () => {
    await expectFindings('stale-', {
      history: [
        {
          '.nvmrc': '22',
          '.python-version': '3.12',
          'go.mod': 'module example.com/shop\n\ngo 1.22\n',
          'compose.yml':
            'services:\n  db:\n    image: postgres:${TAG:-14}-alpine\n  jobs:\n    image: ${HOST:-hub.example}/redis:7\n',
        },
      ],
      bank: {
        [TECH]: lines(
          '# Tech',
          '## Stack',
          '- Go 1.24',
          '- «Go 1.20»',
          '- PostgreSQL 16',
          '- «Redis 6»',
          '- Node.js 22, falling back to Node.js 18',
          '- Minimum release of the runtime that we test: Python 3.9',
          '### Minimum versions',
          '- Node.js 18',
          '- «Node.js 24»',
          '## Tools',
          '| Tool | Minimum |',
          '| --- | --- |',
          '| Python | 3.9 |',
        ),
      },
    });
  });

  it('may call a Maven artifact by a short name', async () => {
    const kept = ['org.springframework.boot:spring-boot-starter-data-redis', 'com.acme:kiln-core'];
    await expectFindings('stale-', {
      history: [{ 'pom.xml': pom(...kept, 'com.acme:kiln-glaze') }, { 'pom.xml': pom(...kept) }],
      bank: {
        [TECH]: lines(
          '## Dependencies',
          '- `spring-data-redis`',
          '- `acme-kiln-core`',
          '- `kiln-core`',
          '- `«kiln-glaze»`',
        ),
      },
    });
  });
});
