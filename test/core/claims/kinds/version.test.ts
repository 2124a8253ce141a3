import assert from 'node:assert/strict';
import { expectFindings, fixSafely, packageJson, PROGRESS, TECH } from '../../../support/expectations';
import { lines } from '../../../support/repository';

const PACKAGE = packageJson({
  engines: { node: '>=20' },
  dependencies: {
    next: '15.1.4',
    react: '^19.0.0',
    bcrypt: '^6.0.0',
    redis: '^4.7.0',
    '@supabase/ssr': '^0.8.0',
    uuid: '^11.0.0',
  },
  devDependencies: { tailwindcss: '^4.1.0', typescript: '^5.7.2', vite: '^6.0.0', jest: '^29.0.0' },
});

describe('stale-version', () => {
  it('reads prose, tables and pasted manifests, and never fixes a major version unasked', async () => {
    const { repository, findings } = await expectFindings('stale-', {
      history: [{ 'package.json': PACKAGE }],
      bank: {
        [TECH]: lines(
          '# Tech Context',
          '',
          '## Stack',
          '- **«Next.js 14»** (App Router)',
          '- React 19',
          '- TypeScript 5.3',
          '- Node.js 20+',
          '- Redis 7 server',
          '',
          '| Library | Version |',
          '|---|---|',
          '| Tailwind CSS | «3.4» |',
          '',
          '```json',
          '{',
          '  "bcrypt": "^«5.1.1»",',
          '  "@supabase/ssr": "^«0.6.1»",',
          '  "react": "^19.0.0"',
          '}',
          '```',
        ),
        [PROGRESS]: lines('# Progress', '', '## Done', '- Upgraded React 18 → 19'),
      },
    });
    assert.equal(findings[0].text, 'Next.js is not at 14: package.json has next 15.1.4.');
    assert.deepEqual(
      findings.map(({ fixes }) => fixes[0].title.args.join(' → ')),
      ['14 → 15', '3.4 → 4.1', '5.1.1 → 6.0.0', '0.6.1 → 0.8.0'],
    );
    await fixSafely(repository);
    assert.equal(repository.git('status', '--porcelain'), '');
  });

  it('takes the version from a bill of materials where the dependency itself gives none', async () => {
    const hibernate = (version = '') =>
      `<dependencies><dependency><groupId>org.hibernate.orm</groupId><artifactId>hibernate-core</artifactId>${version}</dependency></dependencies>`;
    await expectFindings('stale-version', {
      history: [
        {
          'app/pom.xml': `<project>${hibernate()}</project>`,
          'bom/pom.xml': `<project><dependencyManagement>${hibernate('<version>6.4.1</version>')}</dependencyManagement></project>`,
        },
      ],
      bank: { [TECH]: lines('## Stack', '- Hibernate 6.4', '- «Hibernate 5.6»') },
    });
  });

  it('knows a version from a count, a port, a standard, a choice and a floor', async () => {
    await expectFindings('stale-version', {
      history: [{ 'package.json': PACKAGE }],
      bank: {
        [TECH]: lines(
          '- TypeScript 0 errors, Jest 24 tests, Vite: 5173',
          '- Ids are UUID v4',
          '- Vite 5 or 6',
          '- React 18+',
          '- Minimum: Node.js 18',
          '- Vite 2-space indent',
          '- React 18 compatible components',
          '- Next 2-3 weeks',
          '- React 17 → 19',
          '- «TypeScript 6.0»+',
          '',
          '| Plugin | Use | Version |',
          '|---|---|---|',
          '| plugin-foo | Adapter for Vite | ^2.0 |',
        ),
      },
    });
  });

  it('reads Python, Rust and Go manifests', async () => {
    await expectFindings('stale-', {
      history: [
        {
          'api/pyproject.toml':
            '[project]\nname = "api"\nrequires-python = ">=3.12"\ndependencies = ["pydantic>=2.7,<3", "Flask_Login==0.6.3"]\n',
          'api/app.py': 'import json\nimport pydantic\n',
          'sync/Cargo.toml':
            '[package]\nname = "sync"\n[dependencies]\nquick-xml = "0.38.4"\ntokio = { version = "1.40", features = ["full"] }\n',
          'edge/go.mod': 'module example.com/edge\n\ngo 1.24\n\nrequire github.com/spf13/cobra v1.9.1\n',
        },
      ],
      bank: {
        [TECH]: lines(
          '# Tech Context',
          '',
          '## Dependencies',
          '- «Pydantic 1.10»',
          '- flask-login 0.6',
          '- `json` from the standard library',
          '- «quick-xml 0.36»',
          '- Tokio 1.x',
          '- «Go 1.21»',
          '- Cobra for the command line',
          '- «Python 3.9»',
          '- Python 3.13',
        ),
      },
    });
  });

  it('reads Maven, NuGet and container images, and accepts any workspace', async () => {
    await expectFindings('stale-', {
      history: [
        {
          'pom.xml':
            '<project><parent><groupId>org.springframework.boot</groupId><artifactId>spring-boot-starter-parent</artifactId><version>3.3.1</version></parent><properties><java.version>21</java.version></properties></project>',
          'desk/Desk.csproj':
            '<Project><PropertyGroup><TargetFramework>net8.0</TargetFramework></PropertyGroup></Project>',
          'compose.yaml': 'services:\n  db:\n    image: postgres:16-alpine\n',
          'old/package.json': packageJson({ dependencies: { react: '^17.0.0' } }),
          'new/package.json': packageJson({ dependencies: { react: '^19.0.0' } }),
        },
      ],
      bank: {
        [TECH]: lines(
          '- «Spring Boot 2.7»',
          '- «Java 1.8»',
          '- Java 21',
          '- «.NET 6»',
          '- «PostgreSQL 14»',
          '- React 17',
          '- «React\u00a018»',
        ),
      },
    });
  });
});
