import assert from 'node:assert/strict';
import { findBanks } from '../../../src/core/bank/discovery';
import { checkProject } from '../../../src/core/check/check';
import { TECHNOLOGIES } from '../../../src/core/project/technologies/catalogue';
import { LISTED_PARTS } from '../../../src/core/project/technologies/parts';
import { planInit, type InitOptions } from '../../../src/core/setup/init/init';
import { assess } from '../../../src/core/verdicts/assessment';
import { openProject } from '../../../src/node/project';
import { applyPlan } from '../../../src/node/writing/writer';
import { mb } from '../../support/cli';
import { contentsOf, Folder, lines, Repository, type FileSet } from '../../support/repository';
import { facts, manifest } from './newBank';

async function initialized<F extends Folder>(folder: F, options?: InitOptions) {
  await applyPlan(folder.root, await planInit(openProject(folder.root), options));
  return folder;
}

async function statementsIn(folder: Folder, wanted: string) {
  const project = openProject(folder.root);
  const banks = await findBanks(project);
  const all = await assess(project, banks[0], banks);
  return all.filter(({ status }) => status === wanted).map(({ statement }) => statement.text);
}

function edit(folder: Folder, path: string, before: string, after: string) {
  assert.ok(folder.read(path).includes(before), before);
  folder.write({ [path]: folder.read(path).replace(before, after) });
}

interface Case {
  files: FileSet;
  /** Each is written, and starts out verified. The first goes due with the change. */
  verified: string[];
  change: [path: string, before: string, after: string];
}

const artifact = (group: string, name: string, more = '') =>
  `<dependency>\n<groupId>${group}</groupId>\n<artifactId>${name}</artifactId>\n${more}</dependency>`;

const CASES: Record<string, Case> = {
  'a pnpm workspace': {
    files: {
      'pnpm-workspace.yaml': lines('catalog:', '  other: ^5.1.0', '  fastify: ^5.1.0'),
      'package.json': manifest({ scripts: { test: 'vitest' }, devDependencies: { vitest: '^3.0.0' } }),
      'api/package.json': manifest({
        bin: { parcel: 'dist/cli.js' },
        dependencies: { fastify: 'catalog:', pg: '^8.0.0' },
      }),
      'api/src/cli.ts': '',
      'web/package.json': JSON.stringify({ dependencies: { vue: '^3.5.0', pinia: '^3.0.0' } }),
      'web/index.html': '<script type="module" src="/src/boot.ts"></script>\n',
      'web/src/boot.ts': '',
    },
    verified: [
      'Frameworks in `api/`: Fastify ^5.1.0',
      'Frameworks in `web/`: Vue ^3.5.0',
      'Data: PostgreSQL',
      'Tests: Vitest ^3.0.0',
      '`api/src/cli.ts` (the `parcel` command)',
      '`web/src/boot.ts`',
      '`pnpm test`',
    ],
    change: ['pnpm-workspace.yaml', 'fastify: ^5.1.0', 'fastify: ^5.2.0'],
  },
  Python: {
    files: {
      'pyproject.toml': lines(
        '[project]',
        'name = "parcel"',
        'keywords = ["django"]',
        'dependencies = [',
        '  # django>=5.0 is needed for forms',
        '  "django>=5.0",',
        ']',
        '[project.scripts]',
        'parcel = "parcel.cli:main"',
        '[dependency-groups]',
        'dev = ["pytest"]',
      ),
      'src/parcel/cli.py': '',
      'src/parcel/settings.py': lines(
        "# 'django.db.backends.mysql'",
        "ENGINE = 'django.db.backends.sqlite3'",
      ),
    },
    verified: [
      'Frameworks: Django >=5.0',
      'Data: SQLite',
      'Tests: pytest',
      '`src/parcel/cli.py` (the `parcel` command)',
    ],
    change: ['pyproject.toml', '  "django>=5.0",\n', ''],
  },
  'a Cargo workspace': {
    files: {
      'Cargo.toml': lines('[workspace]', '[workspace.dependencies]', 'axum = "0.8"'),
      'api/Cargo.toml': lines(
        '[dependencies]',
        'axum.workspace = true',
        'sqlx = { version = "0.8", features = ["postgres"] }',
      ),
      'api/src/main.rs': lines('async fn main() {}', '#[cfg(test)]', 'mod tests {}'),
    },
    verified: [
      'Frameworks: Axum 0.8',
      'Data: PostgreSQL, SQLx 0.8',
      'Tests: `cargo test`',
      '`api/src/main.rs`',
    ],
    change: ['Cargo.toml', '"0.8"', '"0.8.4"'],
  },
  Go: {
    files: {
      'go.mod': lines(
        'module example.com/parcel',
        'go 1.24',
        'require github.com/gin-gonic/gin v1.10.0',
        'require github.com/jackc/pgx/v5 v5.7.0',
      ),
      'cmd/parcel/main.go': lines('package main', 'func main() {', '}'),
      'labels_test.go': 'func TestLabels(t *testing.T) {}\n',
    },
    verified: [
      'Versions: Go 1.24',
      'Frameworks: Gin v1.10.0',
      'Data: PostgreSQL',
      'Tests: `go test`',
      '`cmd/parcel/main.go`',
    ],
    change: ['go.mod', 'go 1.24', 'go 1.25'],
  },
  Maven: {
    files: {
      'pom.xml': lines(
        '<?xml version="1.0"?>',
        '<project><properties>',
        '<boot.version>3.4.1</boot.version>',
        '</properties><dependencies>',
        artifact(
          'org.springframework.boot',
          'spring-boot-dependencies',
          '<version>${boot.version}</version>\n',
        ),
        artifact('org.postgresql', 'postgresql'),
        artifact('com.h2database', 'h2', '<scope>test</scope>'),
        artifact('org.junit.jupiter', 'junit-jupiter', '<scope>test</scope>'),
        '</dependencies></project>',
      ),
      'src/main/java/ParcelApplication.java': 'public static void main(String[] args) {\n',
    },
    verified: [
      'Frameworks: Spring Boot 3.4.1',
      'Tests: JUnit',
      'Data: PostgreSQL',
      '`src/main/java/ParcelApplication.java`',
    ],
    change: ['pom.xml', '3.4.1', '3.5.0'],
  },
  Gradle: {
    files: {
      'build.gradle.kts': lines('plugins {', 'kotlin("jvm") version "2.1.0"', '}'),
      'gradle/libs.versions.toml': lines(
        '[versions]',
        'ktor = "3.0.3"',
        '[libraries]',
        'server = { module = "io.ktor:ktor-server-core", version.ref = "ktor" }',
      ),
      'src/main/kotlin/Main.kt': 'fun main(args: Array<String>) {\n',
      'src/test/kotlin/LabelTest.kt': 'import kotlin.test.Test\n',
    },
    verified: [
      'Versions: Kotlin 2.1.0',
      'Frameworks: Ktor 3.0.3',
      'Tests: kotlin.test',
      '`src/main/kotlin/Main.kt`',
    ],
    change: ['build.gradle.kts', '2.1.0', '2.1.20'],
  },
  '.NET': {
    files: {
      'Directory.Packages.props':
        '<Project><ItemGroup>\n<PackageVersion Include="xunit" Version="2.9.0" />\n</ItemGroup></Project>',
      'src/Api/Api.csproj': lines(
        '<Project Sdk="Microsoft.NET.Sdk.Web">',
        '<PropertyGroup>',
        '<TargetFramework>net8.0</TargetFramework>',
        '</PropertyGroup><ItemGroup>',
        '<PackageReference Include="Npgsql" />',
        '</ItemGroup></Project>',
      ),
      'src/Api/Program.cs': 'var builder = WebApplication.CreateBuilder(args);\n',
      'tests/Api.Tests/Api.Tests.csproj':
        '<Project><ItemGroup>\n<PackageReference Include="xunit" />\n</ItemGroup></Project>',
    },
    verified: [
      'Tests: xUnit 2.9.0',
      'Frameworks: ASP.NET Core',
      'Data: PostgreSQL',
      'Versions: .NET 8.0',
      '`src/Api/Program.cs`',
    ],
    change: ['Directory.Packages.props', '2.9.0', '2.9.3'],
  },
  Composer: {
    files: {
      'composer.json': manifest({
        require: { 'laravel/framework': '^12.0', 'symfony/yaml': '^7.0' },
        'require-dev': { 'pestphp/pest': '^3.0' },
      }),
      'config/database.php': "'default' => env('DB_CONNECTION', 'mysql'),\n",
    },
    verified: ['Data: MySQL', 'Frameworks: Laravel ^12.0', 'Tests: Pest ^3.0'],
    change: ['config/database.php', 'mysql', 'pgsql'],
  },
  Ruby: {
    files: {
      Gemfile: lines('gem "rails", "~> 8.0"', 'gem "pg"', 'group :test do', '  gem "rspec-rails"', 'end'),
      'config.ru': 'run Rails.application\n',
    },
    verified: ['Data: PostgreSQL', 'Frameworks: Ruby on Rails ~> 8.0', 'Tests: RSpec', '`config.ru`'],
    change: ['Gemfile', 'gem "pg"', '# gem "pg"'],
  },
  Flutter: {
    files: {
      'pubspec.yaml': lines(
        'name: parcel',
        'dependencies:',
        '  flutter:',
        '    sdk: flutter',
        '  drift: ^2.20.0',
        'dev_dependencies:',
        '  flutter_test:',
        '    sdk: flutter',
      ),
      'lib/main.dart': 'void main() => runApp(const Parcel());\n',
    },
    verified: ['Data: Drift ^2.20.0', 'Frameworks: Flutter', 'Tests: `flutter test`', '`lib/main.dart`'],
    change: ['pubspec.yaml', '^2.20.0', '^2.21.0'],
  },
  Swift: {
    files: {
      'Parcel/ParcelApp.swift': lines(
        'import SwiftUI',
        'import SwiftData',
        '@main',
        'struct ParcelApp: App {}',
      ),
      'ParcelTests/Labels.swift': 'import XCTest\n',
    },
    verified: ['Data: SwiftData', 'Frameworks: SwiftUI', 'Tests: XCTest', '`Parcel/ParcelApp.swift`'],
    change: ['Parcel/ParcelApp.swift', 'import SwiftData\n', ''],
  },
  Godot: {
    files: {
      'project.godot': lines(
        '[application]',
        'run/main_scene="uid://b7x"',
        'config/features=PackedStringArray("4.4")',
      ),
      'scenes/depot.tscn': '[gd_scene format=3 uid="uid://b7x"]\n',
    },
    verified: ['`scenes/depot.tscn`', 'Frameworks: Godot 4.4'],
    change: ['project.godot', 'b7x', 'c8y'],
  },
};

describe('the stack of a new bank', () => {
  for (const [name, { files, verified, change }] of Object.entries(CASES))
    it(`is named and verified for ${name}, and due again once its source changes`, async () => {
      const folder = await initialized(new Folder(files));
      const found = await statementsIn(folder, 'verified');
      assert.deepEqual(
        verified.filter((line) => !found.includes(line)),
        [],
        folder.read('memory-bank/techContext.md') + found.join('\n'),
      );
      edit(folder, ...change);
      assert.deepEqual(await statementsIn(folder, 'evidence-changed'), verified.slice(0, 1));
    });

  it("ignores samples and mere scopes, and does not give a server its client's version", async () => {
    const { stack } = await facts({
      'package.json': manifest({
        dependencies: { react: '^18.2.0', redis: '^4.6.0', playwright: '^1.50.0' },
        devDependencies: { '@fastify/busboy': '^3.0.0' },
      }),
      'examples/old/package.json': manifest({ dependencies: { vue: '^2.0.0' } }),
      'test/fixtures/package.json': manifest({ devDependencies: { jest: '^29.0.0' } }),
      'docs/package.json': manifest({ dependencies: { vitepress: '^1.0.0' } }),
      'index.ts': '',
    });
    assert.deepEqual(stack, [
      '- Languages: TypeScript',
      '- Frameworks: React ^18.2.0',
      '- Data: Redis',
      '- Libraries: Playwright ^1.50.0',
    ]);
  });

  it('puts the library that the code leans on before the small ones, known or not', async () => {
    const small = 'axios chalk clsx dotenv joi lodash marked multer pino sharp ws yup zod uuid'.split(' ');
    const names = [...small, 'route-solver', 'labels'];
    const users = Array.from(
      { length: 5 },
      (_, n) => [`src/${n}.ts`, "import 'route-solver/fast';\nimport 'uuid';\nimport 'labels';\n"] as const,
    );
    const { stack } = await facts({
      'package.json': manifest({ dependencies: Object.fromEntries(names.map((name) => [name, '1.0.0'])) }),
      'labels/package.json': manifest({ name: 'labels' }),
      ...Object.fromEntries(users),
    });
    assert.match(stack[1], /^- Libraries: `route-solver` 1\.0\.0, Axios/);
    assert.doesNotMatch(stack[1], /clsx|dotenv|uuid|labels/);
  });

  it('gives no version on which the packages disagree', async () => {
    const { stack } = await facts({
      'a/package.json': manifest({ dependencies: { react: '^18.2.0' } }),
      'b/package.json': manifest({ dependencies: { react: '^19.0.0' } }),
    });
    assert.deepEqual(stack, ['- Frameworks: React']);
  });

  it('gives parts only to technologies of the catalogue', () => {
    const listed = Object.values(LISTED_PARTS).flatMap((list) => list.split(/\|\s*/));
    assert.deepEqual(
      listed.filter((name) => !TECHNOLOGIES.some((technology) => technology.name === name)),
      [],
    );
  });
});

describe('the first verdicts', () => {
  const SHOP = {
    'README.md': lines('# Parcel', '', 'Parcel runs on React.', '## Features', '- Frameworks: Vue'),
    'package.json': manifest({ scripts: { test: 'mocha' }, dependencies: { react: '^18.2.0' } }),
    'src/index.ts': '',
  };
  const DERIVED = ['Frameworks: React ^18.2.0', '`npm test`'];

  it('leave out what was copied or is only usual', async () => {
    const folder = await initialized(new Folder(SHOP));
    assert.deepEqual(await statementsIn(folder, 'verified'), DERIVED);
    const due = await statementsIn(folder, 'new');
    for (const line of ['Parcel runs on React.', '`src/index.ts`']) assert.ok(due.includes(line), line);
  });

  it('are the same for a manifest with CRLF and a BOM', async () => {
    const saved = `\uFEFF${SHOP['package.json'].replaceAll('\n', '\r\n')}`;
    const folder = await initialized(new Folder({ ...SHOP, 'package.json': saved }));
    assert.deepEqual(await statementsIn(folder, 'verified'), DERIVED);
  });

  for (const options of [{ layout: 'indexed' }, { frontMatter: true }, { language: 'ja' }] as const)
    it(`are found again with ${JSON.stringify(options)}`, async () => {
      const folder = await initialized(new Folder(SHOP), options);
      assert.equal((await statementsIn(folder, 'verified')).length, DERIVED.length);
    });

  for (const language of ['en', 'ja', 'zh'] as const)
    it(`do not keep the check from reporting a new major version, in ${language}`, async () => {
      const project = await initialized(new Repository(SHOP), { language });
      project.commit({}, 'Add a memory bank');
      edit(project, 'package.json', '^18.2.0', '^19.0.0');
      const { findings } = await checkProject(openProject(project.root));
      assert.ok(findings.some(({ rule, severity }) => rule === 'stale-version' && severity === 'warning'));
    });

  it('quote no secret of a script', async () => {
    const token = ['ghp', 'a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8'].join('_');
    const scripts = { build: `GITHUB_TOKEN=${token} tsc`, test: 'mocha' };
    const project = openProject(new Folder({ 'package.json': manifest({ scripts }) }).root);
    const plan = JSON.stringify(await planInit(project));
    assert.ok(plan.includes('npm run build') && plan.includes('mocha') && !plan.includes('GITHUB_TOKEN'));
  });

  it('take neither the name of a package nor a checksum for a secret', async () => {
    const files = {
      'package.json': manifest({
        dependencies: { jsonwebtoken: '^9.0.2' },
        packageManager: `pnpm@9.15.4+sha512.${'b2dc20e2fc72b3e1'.repeat(8)}`,
      }),
    };
    const folder = await initialized(new Folder(files));
    assert.deepEqual(await statementsIn(folder, 'verified'), [
      'Libraries: jsonwebtoken ^9.0.2',
      'Tools: pnpm 9.15.4',
    ]);
  });

  it('make a command due when it leads to another file, though the old one is still named', async () => {
    const named = manifest({ main: 'a.js', bin: { parcel: 'a.js' } });
    const folder = await initialized(new Folder({ 'package.json': named, 'a.js': '', 'b.js': '' }));
    edit(folder, 'package.json', '"parcel": "a.js"', '"parcel": "b.js"');
    assert.deepEqual(await statementsIn(folder, 'evidence-changed'), ['`a.js` (the `parcel` command)']);
  });

  it("go to the project's ledger for a package's bank, and back with one undo", async () => {
    const project = new Repository({ 'web/package.json': SHOP['package.json'] });
    const before = contentsOf(project);
    await mb(project.root, 'init', 'web');
    assert.deepEqual(await statementsIn(project, 'verified'), DERIVED);
    assert.ok(project.has('.memory-bank-keeper/verdicts') && !project.has('web/.memory-bank-keeper'));
    await mb(project.root, 'undo', '--yes');
    assert.deepEqual(contentsOf(project), before);
  });

  it('are not recorded again for a page that is created a second time', async () => {
    const folder = await initialized(new Folder(SHOP));
    folder.write({ 'memory-bank/techContext.md': null });
    const { changes } = await planInit(openProject(folder.root));
    assert.deepEqual(
      changes.map(({ path }) => path),
      ['memory-bank/techContext.md'],
    );
  });
});
