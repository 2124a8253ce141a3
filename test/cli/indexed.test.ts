import assert from 'node:assert/strict';
import fs from 'node:fs';
import { agentProject } from '../support/agentProject';
import { mb } from '../support/cli';
import { TECH } from '../support/expectations';
import { indexedProject, MEMORY, memoryPage, USER_NOTE } from '../support/otherTools';
import { contentsOf, lines, Repository, source, type Folder } from '../support/repository';

const userBlock = (project: Folder) => project.read(MEMORY).split('USER_BLOCK_START')[1];

const warningsIn = async ({ root }: Folder) =>
  JSON.parse((await mb(root, 'check', '--format', 'json')).stdout).findings.flatMap(
    ({ severity, message }) => (severity === 'info' ? [] : [message]),
  );

const bankLines = (project: Folder) =>
  Object.entries(contentsOf(project))
    .flatMap(([path, text]) => (path.startsWith('memory-bank') && text ? text.split(/\r?\n/) : []))
    .map((line) => line.replace(/^#+ /, ''));

function assertHolds(project: Folder, earlier: string[]) {
  const now = bankLines(project);
  assert.deepEqual(
    earlier.filter((line) => !now.includes(line)),
    [],
  );
}

describe('the indexed layout', () => {
  it('is created with routes that all lead somewhere, and instructions that follow them', async () => {
    const project = new Repository({ 'a.ts': '' });
    await mb(project.root, 'init', '--layout', 'indexed');
    assert.match(
      project.read(MEMORY),
      /MACHINE_BLOCK_START[^]*Current Focus[^]*MACHINE_BLOCK_END[^]*USER_BLOCK_END/,
    );
    for (const [, route] of project.read(MEMORY).matchAll(/`(details\/\S+)`/g))
      assert.ok(project.has(`memory-bank/${route}`), route);
    assert.match(
      project.read('.clinerules/memory-bank.md'),
      /read `memory-bank\/MEMORY\.md`[^]*one to three files[^]*a row in its folder's `index\.md`/,
    );
    assert.deepEqual(await warningsIn(project), []);
    assert.match((await mb(project.root, 'init')).stdout, /Nothing to change/);
    assert.equal((await mb(agentProject().root, 'init', '--layout', 'indexed')).status, 1);
  });

  it('reports a route or an index row that points nowhere', async () => {
    const project = indexedProject({
      [MEMORY]: memoryPage().replace('details/tech.md', 'details/stack.md'),
      'memory-bank/details/requirements/index.md': lines(
        '# Index',
        '',
        '| Path | Title |',
        '|---|---|',
        '| REQ-1-whistle.md | A |',
        '| REQ-2-gone.md | B |',
      ),
    });
    const found = await warningsIn(project);
    assert.equal(found.length, 2, found.join('\n'));
    assert.match(found.join('\n'), /stack\.md[^]*REQ-2-gone\.md/);
  });

  it('keeps its routes and user block in a context that is cut short', async () => {
    const filler = Array.from({ length: 400 }, (_, at) => `- 2026-01-01: polished part ${at} of the kettle`);
    const project = indexedProject({
      [MEMORY]: `\uFEFF${memoryPage(['- [ ] Whistle', '', '## Recent Changes', ...filler])}`,
    });
    const { stdout } = await mb(project.root, 'context', '--budget', '3000');
    for (const words of ['details/tech.md', USER_NOTE, 'Whistle']) assert.ok(stdout.includes(words), words);
    assert.ok(stdout.length <= 3001 && !stdout.includes('\uFEFF'));
  });

  it('is fixed, updated and archived without a change to the user block', async () => {
    const ticked = Array.from(
      { length: 30 },
      (_, at) =>
        `- [x] 2026-01-${String(at + 1).padStart(2, '0')} Polished part ${at} of the kettle until it shone`,
    );
    const project = indexedProject({
      [MEMORY]: memoryPage([...ticked, '- [ ] Teach it to whistle'], 'Mind `src/timer.ts`.'),
    });
    project.commit({ 'src/timer.ts': null, 'src/clock.ts': source('timer') }, 'Rename the timer');
    const before = userBlock(project);
    await mb(project.root, 'update', '--yes');
    assert.match(project.read('memory-bank/details/tech.md'), /src\/clock\.ts/);
    const earlier = bankLines(project);
    await mb(project.root, 'clean', '--budget', '300', '--yes');
    assert.ok(
      !project.read(MEMORY).includes(ticked[0]) && project.read(MEMORY).includes('- [ ] Teach it to whistle'),
    );
    assert.ok(project.has('memory-bank/details/archive'));
    assertHolds(project, earlier);
    assert.equal(userBlock(project), before);
  });
});

describe('mb migrate', () => {
  it("keeps a page's encoding and mode", async () => {
    const bytes = Buffer.from('\uFEFF# Tech\n', 'utf16le');
    const project = agentProject({ [TECH]: bytes });
    fs.chmodSync(project.path(TECH), 0o600);
    const { mode } = fs.statSync(project.path(TECH));
    await mb(project.root, 'migrate', '--to', 'indexed');
    const moved = project.path('memory-bank/details/tech.md');
    assert.deepEqual([fs.readFileSync(moved), fs.statSync(moved).mode], [bytes, mode]);
  });

  it('does not bring a page that git ignores into view', async () => {
    const project = agentProject({ '.gitignore': 'activeContext.md\n' });
    const { status, stderr } = await mb(project.root, 'migrate', '--to', 'indexed');
    assert.deepEqual([status, project.has(MEMORY)], [1, false]);
    assert.match(stderr, /but not memory-bank\/MEMORY\.md/);
    project.write({ '.gitignore': 'activeContext.md\nMEMORY.md\n' });
    assert.equal((await mb(project.root, 'migrate', '--to', 'indexed')).status, 0);
  });

  it('goes to the indexed layout and back with every line, and the rules follow', async () => {
    const project = agentProject({ 'memory-bank/notes.md': 'See [the stack](techContext.md).\r\n' });
    await mb(project.root, 'init');
    const [earlier, before] = [
      bankLines(project).filter((line) => !line.includes('techContext.md')),
      contentsOf(project),
    ];
    assert.match(
      (await mb(project.root, 'migrate', '--to', 'indexed', '--dry-run')).stdout,
      /\+\+\+ b\/memory-bank\/MEMORY\.md/,
    );
    assert.deepEqual(contentsOf(project), before);

    await mb(project.root, 'migrate', '--to', 'indexed');
    assertHolds(project, earlier);
    assert.ok(!project.has(TECH));
    assert.equal(project.read('memory-bank/notes.md'), 'See [the stack](details/tech.md).\r\n');
    assert.match(project.read('.clinerules/memory-bank.md'), /MEMORY\.md/);
    assert.deepEqual(await warningsIn(project), []);
    assert.match((await mb(project.root, 'migrate', '--to', 'indexed')).stdout, /Nothing to change/);

    await mb(project.root, 'migrate', '--to', 'cline');
    assertHolds(project, earlier);
    assert.equal(project.read(TECH), before[TECH.replaceAll('/', process.platform === 'win32' ? '\\' : '/')]);
    assert.deepEqual(await warningsIn(project), []);
    for (const step of [1, 2]) assert.equal((await mb(project.root, 'undo')).status, 0, String(step));
    assert.deepEqual(contentsOf(project), before);
  });

  it("takes memory-bank-skill's older layout", async () => {
    const project = new Repository({
      'memory-bank/_index.md': lines('# Index', '', 'Ask Kettle Support for spares.'),
      'memory-bank/brief.md': lines('# Brief', '', 'A quick kettle.'),
      'memory-bank/active.md': lines('# Active', '', '- [ ] Whistle'),
      'memory-bank/tech.md': lines('# Tech', '', 'Steel.'),
      'memory-bank/docs/coil.md': lines('# Coil', '', 'It is round.'),
      'memory-bank/requirements/REQ-1-a.md': lines('# A', '', 'It boils.'),
    });
    const earlier = bankLines(project);
    assert.equal((await mb(project.root, 'migrate')).status, 0);
    assertHolds(project, earlier);
    for (const file of [
      'legacy.md',
      'details/tech.md',
      'details/design/coil.md',
      'details/requirements/REQ-1-a.md',
    ])
      assert.ok(project.has(`memory-bank/${file}`), file);
    assert.match(
      project.read(MEMORY),
      /## Project Snapshot[^]*A quick kettle[^]*## Current Focus[^]*Whistle/,
    );
    assert.deepEqual(await warningsIn(project), []);
  });

  it('overwrites nothing, and needs to be told where to go', async () => {
    const project = agentProject({ 'memory-bank/details/tech.md': 'Mine.\n' });
    assert.deepEqual(
      [
        (await mb(project.root, 'migrate')).status,
        (await mb(project.root, 'migrate', '--to', 'indexed')).status,
      ],
      [2, 1],
    );
    assert.equal(project.git('status', '--porcelain'), '');
  });
});
