import assert from 'node:assert/strict';
import { LANGUAGES, type Language } from '../../../src/core/bank/templates/languages';
import { factsOf } from '../../../src/core/setup/init/facts';
import { targetBank } from '../../../src/core/setup/init/targetBank';
import { openProject } from '../../../src/node/project';
import { Folder, lines, Repository, type FileSet } from '../../support/repository';

async function factsIn(folder: Folder, language: Language = 'en') {
  const project = openProject(folder.root);
  return factsOf(project, await targetBank(project), LANGUAGES[language]);
}
const facts = (files: FileSet, language?: Language) => factsIn(new Folder(files), language);
const purpose = async (...rows: string[]) => (await facts({ 'README.md': lines(...rows) })).purpose;
const manifest = (content: object) => JSON.stringify(content);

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
    assert.deepEqual((await facts({ 'README.md': readme })).features, ['- Labels: prints them']);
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

  it("ignores samples and mere scopes, and does not give a server its client's version", async () => {
    const { stack } = await facts({
      'package.json': manifest({
        dependencies: { react: '^18.2.0', redis: '^4.6.0' },
        devDependencies: { '@fastify/busboy': '^3.0.0' },
      }),
      'examples/old/package.json': manifest({ dependencies: { vue: '^2.0.0' } }),
      'index.ts': '',
    });
    assert.deepEqual(stack, ['- Languages: TypeScript', '- `package.json`: React ^18.2.0, Redis']);
  });
});
