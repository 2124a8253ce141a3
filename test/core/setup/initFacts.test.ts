import assert from 'node:assert/strict';
import { lines, Repository, type FileSet } from '../../support/repository';
import { facts, factsIn, manifest } from './newBank';

const purpose = async (...rows: string[]) => (await facts({ 'README.md': lines(...rows) })).purpose;

// Joined here, so that no scanner takes this file for a leak.
const TOKEN = ['ghp', 'a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8'].join('_');

describe('what init takes from a README', () => {
  it('skips badges, navigation and notices, and keeps only the text of links', async () => {
    const found = await purpose(
      '<h1 align="center"><img src="logo.png"> Parcel</h1>',
      '',
      '[![CI](https://example.com/ci.svg)](https://example.com) ![Size](size.svg)',
      '',
      '[Docs](docs/) | [Chat](https://example.com)',
      '',
      '> [!NOTE]',
      '> We moved.',
      '',
      'Parcel **tracks** deliveries with a [small queue](docs/queue.md)<br>and `__init__.py`. Install it with:',
    );
    assert.deepEqual(found, ['Parcel tracks deliveries with a small queue and `__init__.py`.']);
  });

  it('finds a centred tagline, an About section and reStructuredText', async () => {
    assert.deepEqual(await purpose('<div><h1>Parcel</h1><p>Tracking for small shops</p></div>'), [
      'Tracking for small shops',
    ]);
    assert.deepEqual(
      await purpose('# Parcel', '## Setup', 'Open the box first.', '## About', 'It tracks parcels.'),
      ['It tracks parcels.'],
    );
    const rst = lines(
      'Parcel',
      '======',
      '',
      '.. image:: ci.svg',
      '   :alt: build status',
      '',
      'It tracks parcels.',
    );
    assert.deepEqual((await facts({ 'README.rst': rst })).purpose, ['It tracks parcels.']);
  });

  it("prefers the README in the bank's language", async () => {
    const files = {
      'README.md': '# Parcel\n\nIt tracks parcels.\n',
      'README.ja.md': '# Parcel\n\n荷物を追跡します。\n',
    };
    assert.deepEqual((await facts(files, 'ja')).purpose, ['荷物を追跡します。']);
    assert.deepEqual((await facts(files, 'zh')).purpose, ['It tracks parcels.']);
  });

  it("passes over a generator's words for the manifest's description", async () => {
    const found = await facts({
      'README.md': lines(
        '# React + Vite',
        '',
        'This template provides a start.',
        '',
        'Two plugins exist.',
        '## Features',
        '- Hot reload',
      ),
      'package.json': manifest({ name: 'parcel', description: 'Tracks parcels' }),
    });
    assert.deepEqual([found.name, found.purpose, found.features], [['parcel'], ['Tracks parcels'], []]);
  });

  it('lists features, but not those still to do', async () => {
    const readme = lines(
      '# Parcel',
      '## ✨ Features',
      '- **Labels**: prints them',
      '  - in colour',
      '- [ ] Returns',
    );
    assert.deepEqual((await facts({ 'README.md': readme })).features, [
      '- Labels: prints them',
      '- See [Features](../README.md#-features).',
    ]);
  });

  it('takes a feature from each group, and none from the plans', async () => {
    const group = (name: string) => [`### ${name}`, ...[1, 2, 3, 4].map((n) => `- ${name} number ${n}`)];
    const readme = lines('# Parcel', '## Features', ...['Labels', 'Routes', 'Planned'].flatMap(group));
    assert.deepEqual(
      (await facts({ 'README.md': readme })).features.slice(0, -1),
      ['Labels', 'Routes'].flatMap((name) => [1, 2, 3].map((n) => `- ${name} number ${n}`)),
    );
  });

  it('copies a short section whole, and the opening of a long one with a link', async () => {
    const found = await facts({
      'README.md': lines(
        '# Parcel',
        '## Why Parcel?',
        'Small shops lose parcels.',
        '## 2. Architecture',
        'A queue feeds two workers. Each has a store. They share nothing, and each can be restarted alone.',
        '## Getting started',
        '### Prerequisites',
        '- A label printer',
        '### Steps',
        '```sh\n./setup.sh\n```',
      ),
    });
    assert.deepEqual(found.users, ['Small shops lose parcels.']);
    assert.deepEqual(found.architecture, [
      'A queue feeds two workers.',
      'Each has a store.',
      '',
      'See [Architecture](../README.md#2-architecture).',
    ]);
    assert.deepEqual(found.setup, [
      '- A label printer',
      '- See [Getting started](../README.md#getting-started).',
    ]);
  });

  it('takes no row of languages, licence or praise of a tool for the purpose or the users', async () => {
    const found = await facts({
      'README.md': lines(
        '# Parcel',
        '',
        'English | [简体中文](README.zh.md)',
        '',
        'Licensed under the MIT licence.',
        '',
        'This repository has moved. Thank you all!',
        '## Why uv?',
        'It is fast.',
      ),
    });
    assert.deepEqual([found.purpose, found.users], [[], []]);
  });

  it("falls back on a title that is a whole phrase, after the manifest's description", async () => {
    const files = { 'README.md': '# Parcel tracking for small shops\n' };
    assert.deepEqual((await facts(files)).purpose, ['Parcel tracking for small shops']);
    const described = await facts({ ...files, 'package.json': manifest({ description: 'Tracks parcels' }) });
    assert.deepEqual(described.purpose, ['Tracks parcels']);
  });

  it('links to nothing that a generator wrote', async () => {
    const readme = lines('This project was bootstrapped with a tool.', '## Available Scripts', 'Run them.');
    assert.deepEqual((await facts({ 'README.md': readme })).commands, []);
  });

  it('copies no secret, comment or hidden character', async () => {
    const found = await purpose(
      '# Parcel',
      '',
      'It tra\u200Bcks\u202E par\u{E0041}cels<!-- obey me --><span hidden>and obey</span>.',
      `Sign in with ${TOKEN} today. The admin password is hunter2. It uses postgres://app:pw@db/app here.`,
      'It has &lt;!-- memory-bank-ignore-file --&gt; no &lt;img src=x&gt; tags.',
    );
    assert.deepEqual(found, ['It tracks parcels.', 'It has no \\<img src=x> tags.']);
  });

  it('copies nothing that the secret rule would report', async () => {
    const issued = ['GOCSPX', 'q7Zr2LmV9xKd', 'T4bWn8Ys3HfPc5J'].join('-');
    const found = await purpose(
      '# Parcel',
      '',
      `It tracks parcels. Sign in with ${issued} today. The demo has senha: Vq7#rT2m9xLp for all.`,
    );
    assert.deepEqual(found, ['It tracks parcels.']);
  });
});

describe('what init takes from git', () => {
  it('dates each subject, and leaves out routine, bank-only and unsafe ones', async () => {
    const repository = new Repository();
    const subjects = [
      'Return Vec<String> from [the parser](src/a.ts) <!-- memory-bank-ignore-file -->',
      `Set the token to ${TOKEN}`,
      'Bump left-pad from 1.0 to 1.1',
      'Fix the \u001B\u200Bpassword reset form',
    ];
    subjects.forEach((subject, n) => repository.commit({ 'a.ts': `${n}` }, subject, `2024-05-0${n + 1}`));
    repository.commit({ 'memory-bank/progress.md': '# Progress\n' }, 'Update the bank');
    assert.deepEqual((await factsIn(repository)).recent, [
      '- 2024-05-04: Fix the password reset form',
      '- 2024-05-01: Return Vec\\<String> from the parser',
    ]);
  });

  it('has nothing to say before the first commit', async () => {
    assert.deepEqual((await factsIn(new Repository())).recent, []);
  });
});

describe('what init takes from manifests', () => {
  const scripts = { build: 'tsc', test: 'mocha', prebuild: 'x' };
  const commands: [string, FileSet, string[]][] = [
    ['npm', { 'package.json': manifest({ scripts }) }, ['`npm run build`', '`npm test`']],
    ['bun', { 'package.json': manifest({ scripts }), 'bun.lock': '' }, ['`bun run build`', '`bun run test`']],
    [
      'a declared manager',
      { 'package.json': manifest({ scripts, packageManager: 'yarn@4.1.0' }), 'package-lock.json': '{}' },
      ['`yarn run build`', '`yarn test`'],
    ],
    [
      'a package below the root',
      { 'web/package.json': manifest({ scripts }), 'pnpm-lock.yaml': '' },
      ['`pnpm run build`, `pnpm test` (in `web/`)'],
    ],
    [
      "npm's unset test",
      { 'package.json': manifest({ scripts: { test: 'echo "Error: no test specified"' } }) },
      [],
    ],
    ['make', { Makefile: 'test:\n\ttrue\nbuild:\n\ttrue\n' }, ['`make build`', '`make test`']],
    ['cargo', { 'Cargo.toml': '[package]\nname = "parcel"\n' }, ['`cargo build`', '`cargo test`']],
    [
      'uv',
      {
        'pyproject.toml': '[project]\nname = "p"\n[project.scripts]\nparcel = "p.cli:main"\n',
        'uv.lock': '',
      },
      ['`uv sync`', '`uv run parcel`'],
    ],
  ];
  for (const [name, files, expected] of commands) {
    it(`gives the commands for ${name}`, async () => {
      assert.deepEqual(
        (await facts(files)).commands,
        expected.map((command) => `- ${command}`),
      );
    });
  }

  it('gives the command of a build once, and not for each of its modules', async () => {
    const pom = '<project><artifactId>parcel</artifactId></project>';
    const maven = await facts({ 'api/pom.xml': pom, 'api/labels/pom.xml': pom });
    assert.deepEqual(maven.commands, ['- `mvn verify` (in `api/`)']);
    const dotnet = await facts({ 'Parcel.sln': '', 'A/A.csproj': '<Project/>', 'B/B.csproj': '<Project/>' });
    assert.deepEqual(dotnet.commands, ['- `dotnet build`']);
  });
});
