// Plain git merges these, as on a server where no driver runs.
import assert from 'node:assert/strict';
import { checkProject } from '../../src/core/check/check';
import { planProvenance } from '../../src/core/upkeep/condense';
import { openProject } from '../../src/node/project';
import { applyPlan } from '../../src/node/writing/writer';
import { run, workOn, type Work } from '../support/branches';
import { mb } from '../support/cli';
import { ACTIVE, findingsIn, PROGRESS } from '../support/expectations';
import { lines, Repository, source } from '../support/repository';
import { markedPages } from '../support/reviews';

const entry = (day: number) =>
  `- 2025-03-${day}: Fired batch ${day}. ${'The glaze held, and every shelf came out level. '.repeat(4).trim()}`;

const start = () =>
  new Repository({
    '.memorybank.json': '{ "behindAfterCommits": 2 }',
    [ACTIVE]: '---\nlast-reviewed: 2025-01-01\n---\n# Active\n\n- Shelf booking\n',
    [PROGRESS]: lines(
      '# Progress',
      '',
      '## Recent changes',
      '',
      ...[19, 18, 17, 16, 15, 14, 13, 12].map(entry),
    ),
    'src/oven.ts': source('oven'),
  });

/** Each branch changes code of its own, and does its work on another day. */
async function merged(repository: Repository, ours: Work, theirs = ours) {
  repository.git('branch', 'other');
  for (const [branch, work, day] of [
    ['other', theirs, '2026-03-10'],
    ['main', ours, '2026-04-20'],
  ] as const) {
    repository.git('checkout', '-q', branch);
    repository.git('clean', '-fdq');
    for (const step of [1, 2, 3]) repository.commit({ [`src/${branch}${step}.ts`]: '' }, 'Code', day);
    await workOn(repository, work, day);
  }
  repository.git('merge', '-q', '--no-edit', 'other');
  return repository;
}

const write =
  (file: string, old: string, text: string): Work =>
  (repository) =>
    Promise.resolve(repository.write({ [file]: repository.read(file).replace(old, text) }));

const behind = async (repository: Repository) =>
  (await findingsIn(repository, 'behind-code')).map(({ file, text }) => `${file} ${/\d+/.exec(text)?.[0]}`);

describe('two branches merge', () => {
  it('after both marked a page as reviewed, and it is behind by what neither has seen', async () => {
    const repository = await merged(start(), run('reviewed', ACTIVE));
    assert.deepEqual(await behind(repository), [`${PROGRESS} 6`]);
    for (const name of ['a', 'b']) repository.commit({ [`src/${name}.ts`]: '' });
    assert.deepEqual(await behind(repository), [`${ACTIVE} 2`, `${PROGRESS} 8`]);
    await run('reviewed', ACTIVE)(repository);
    assert.deepEqual(markedPages(repository), [ACTIVE]);
  });

  it('after both added front matter, and one had written in the page', async () => {
    const addHeaders = run('init', '--front-matter', '--agent', 'cline');
    const repository = new Repository();
    repository.commit({ 'src/oven.ts': source('oven') }, 'Code', '2026-01-05');
    await workOn(repository, run('init', '--agent', 'cline'), '2026-01-05');
    await merged(repository, addHeaders, async (other) => {
      const text = `${other.read(PROGRESS)}\n## Known issues\n\n- The door seal leaks above cone six.\n`;
      other.commit({ [PROGRESS]: text }, 'Note the leak', '2026-03-10');
      await addHeaders(other);
    });
    assert.match(repository.read(PROGRESS), /^last-reviewed: never$[^]*door seal/m);
    const overdue = await findingsIn(repository, 'review-overdue');
    assert.match(overdue.find(({ file }) => file === PROGRESS)!.text, /\(2026-03-10\)/);
  });

  it('after both replaced an earlier mark', async () => {
    const repository = start();
    await run('reviewed', ACTIVE)(repository);
    repository.commit();
    assert.deepEqual(markedPages(await merged(repository, run('reviewed', ACTIVE))), [ACTIVE, ACTIVE]);
  });

  it('after both wrote in a page, which counts as two marks do', async () => {
    const repository = await merged(
      start(),
      write(PROGRESS, entry(19), 'Potters can book a whole kiln.'),
      write(PROGRESS, entry(12), 'Timers ring before the cooling ends.'),
    );
    assert.deepEqual(await behind(repository), [`${ACTIVE} 6`]);
    for (const name of ['a', 'b']) repository.commit({ [`src/${name}.ts`]: '' });
    assert.deepEqual(await behind(repository), [`${ACTIVE} 8`, `${PROGRESS} 2`]);
  });

  it('after both changed an immutable page, which then has no uncommitted change', async () => {
    const repository = start();
    repository.commit({ [PROGRESS]: `---\nauthority: immutable\n---\n${repository.read(PROGRESS)}` });
    await merged(repository, write(PROGRESS, 'batch 19', 'lot 19'), write(PROGRESS, 'batch 12', 'lot 12'));
    assert.deepEqual(await findingsIn(repository, 'front-matter'), []);
    await write(PROGRESS, 'batch 15', 'lot 15')(repository);
    assert.match((await findingsIn(repository, 'front-matter'))[0].text, /is not committed/);
  });

  it('after both changed a file, and a finding names the commit that removed what it misses', async () => {
    const repository = start();
    const scripts = { glaze: 'node glaze.js', test: 'node --test' };
    const dependencies = { axios: '1.0.0', chalk: '5.0.0', dayjs: '1.0.0', lodash: '4.0.0', zod: '3.0.0' };
    const lid = 'export function openLid() {}';
    repository.commit({
      'package.json': JSON.stringify({ scripts, dependencies }, null, 2),
      'src/door.ts': lid,
      'src/lid.ts': lines(lid, '', 'export const hinges = 2;', '', 'export const weight = 30;'),
      'memory-bank/techContext.md': lines(
        ...['# Tech', '', '## Dependencies', '', '- `axios` sends the requests.', '', '## Code', ''],
        ...['- Run `npm run glaze` before a firing.', '- `openLid()` in `src/lid.ts` lets the heat out.'],
      ),
    });
    const both =
      (...works: Work[]): Work =>
      (branch) =>
        Promise.all(works.map((work) => work(branch)));
    await merged(
      repository,
      both(write('package.json', '3.0.0', '3.1.0'), write('src/lid.ts', '30', '31')),
      both(
        write('package.json', '    "axios": "1.0.0",\n', ''),
        write('package.json', '    "glaze": "node glaze.js",\n', ''),
        write('src/lid.ts', lid, ''),
      ),
    );
    assert.deepEqual(
      (await findingsIn(repository, 'stale-')).map(({ rule, text }) => [rule, /\((.*)\)/.exec(text)?.[1]]),
      ['stale-dependency', 'stale-command', 'stale-symbol'].map((rule) => [rule, '2026-03-10']),
    );
  });

  for (const change of ['rules --reading essentials', 'rules --writing ask'])
    it(`after one added the standards and one ran "${change}", and the rule is that of both`, async () => {
      const [repository, inTurn] = [start(), start()];
      const [standards, mode] = [run('add', 'standards'), run(...change.split(' '))];
      for (const each of [repository, inTurn])
        await workOn(each, run('rules', '--agent', 'codex'), '2026-01-06');
      await merged(repository, standards, mode);
      await standards(inTurn);
      await mode(inTurn);
      assert.match(repository.read('AGENTS.md'), /Working norms/);
      assert.equal(repository.read('AGENTS.md'), inTurn.read('AGENTS.md'));
    });

  it('after both archived the same entries', async () => {
    const repository = await merged(start(), run('clean', '--before', '2025-03-15', '--yes'));
    assert.equal(repository.read('memory-bank/archive/progress-2025-03.md').match(/batch 12/g)?.length, 1);
  });

  it('after each condensed another part of a page, which counts as one generation', async () => {
    const repository = start();
    const header = '---\ncompaction_generation: 0\nlineage: []\n---\n';
    const ancestor = repository.commit({ [PROGRESS]: header + repository.read(PROGRESS) }).slice(0, 7);
    const condense =
      (day: number): Work =>
      async ({ root }) => {
        const before = await checkProject(openProject(root));
        repository.write({ [PROGRESS]: repository.read(PROGRESS).replace(entry(day), `- Batch ${day}.`) });
        await applyPlan(root, await planProvenance(openProject(root), before));
      };
    await merged(repository, condense(18), condense(13));
    assert.ok(
      repository
        .read(PROGRESS)
        .startsWith(`---\ncompaction_generation: 1\nlineage:\n  - progress.md@${ancestor}\n---`),
    );
  });

  for (const earlier of [[], ['standards']])
    it(`after each added another pack to ${earlier.length}, and all can be removed`, async () => {
      const repository = start();
      const before = repository.git('ls-files');
      for (const pack of earlier) await run('add', pack)(repository);
      repository.commit();
      await merged(
        repository,
        run('add', 'hooks', '--agent', 'cline'),
        run('add', 'mcp', '--agent', 'claude'),
      );
      for (const pack of ['hooks', 'mcp', ...earlier]) await run('remove', pack)(repository);
      repository.commit();
      assert.equal(repository.git('ls-files', ':!src/main*', ':!src/other*'), before);
    });
});

describe('a mark', () => {
  it('outlasts a squash, and goes into "mb commit"', async () => {
    const repository = start();
    repository.git('checkout', '-qb', 'other');
    repository.git('config', 'user.name', 'Dev');
    repository.git('config', 'user.email', 'dev@example.invalid');
    for (const name of ['a', 'b']) repository.commit({ [`src/${name}.ts`]: '' });
    await run('reviewed', ACTIVE)(repository);
    await run('commit', '--yes')(repository);
    assert.equal(repository.git('status', '--porcelain'), '');
    repository.git('checkout', '-q', 'main');
    for (const name of ['c', 'd']) repository.commit({ [`src/${name}.ts`]: '' });
    repository.git('merge', '-q', '--squash', 'other');
    repository.commit();
    assert.deepEqual(await behind(repository), [`${PROGRESS} 3`]);
  });
});

describe('the count of commits behind', () => {
  it('is the same in the check and the brief', async () => {
    const repository = await merged(start(), run('reviewed', ACTIVE));
    repository.commit({ 'README.md': 'No code.' });
    const { stdout } = await mb(repository.root, 'update', '--prompt');
    assert.deepEqual(await behind(repository), [`${PROGRESS} 6`]);
    assert.match(stdout, /Unrecorded commits \(6\)[^]*progress\.md: reviewed \S+ code commits since: 6/);
  });
});
