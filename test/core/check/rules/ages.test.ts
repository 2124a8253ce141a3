import assert from 'node:assert/strict';
import { findBanks } from '../../../../src/core/bank/discovery';
import { applyEdits } from '../../../../src/core/base/edits';
import { textAfter } from '../../../../src/core/changes/plan';
import { planTick, workOf } from '../../../../src/core/recall/work';
import { planInit } from '../../../../src/core/setup/init/init';
import { planMigration } from '../../../../src/core/setup/migrate/migrate';
import { openProject } from '../../../../src/node/project';
import { applyPlan } from '../../../../src/node/writing/writer';
import {
  ACTIVE,
  BRIEF,
  findingsIn,
  fixSafely,
  packageJson,
  PATTERNS,
  PRODUCT,
  PROGRESS,
  TECH,
} from '../../../support/expectations';
import { Folder, lines, Repository, source } from '../../../support/repository';

let edits = 0;
function changeCode(repository: Repository, count: number, file = 'src/main.ts') {
  for (let i = 0; i < count; i += 1) repository.commit({ [file]: `// ${(edits += 1)}\n` });
}

const behind = async (folder: Folder) =>
  (await findingsIn(folder, 'behind-code')).map(({ file, severity }) => `${severity} ${file}`);

describe('behind-code', () => {
  const start = () =>
    new Repository({
      '.memorybank.json': '{ "behindAfterCommits": 2 }',
      [ACTIVE]: '# Active\n\n- Tuning `src/guard.ts`\n',
      [TECH]: '# Tech\n',
      'src/guard.ts': source('guard'),
    });

  it('warns after ten code commits by default, and says since when', async () => {
    const repository = new Repository();
    const review = repository.commit({ [ACTIVE]: '# Active\n' }, 'Start', '2025-03-04');
    changeCode(repository, 9);
    assert.deepEqual(await behind(repository), []);
    changeCode(repository, 1);
    const [finding] = await findingsIn(repository, 'behind-code');
    assert.equal(
      finding.text,
      `The code has changed in 10 commits since this file was last reviewed, in ${review.slice(0, 7)} (2025-03-04).`,
    );
  });

  it('is patient with the files about design, and only informs', async () => {
    const repository = start();
    changeCode(repository, 2);
    assert.deepEqual(await behind(repository), [`warning ${ACTIVE}`]);
    changeCode(repository, 8);
    assert.deepEqual(await behind(repository), [`info ${TECH}`, `warning ${ACTIVE}`]);
  });

  it('does not count time, prose or lock files', async () => {
    const repository = new Repository();
    repository.commit(
      { '.memorybank.json': '{ "behindAfterCommits": 1 }', [ACTIVE]: '# Active\n', 'src/a.ts': '' },
      'Start',
      '2019-01-01',
    );
    changeCode(repository, 1, 'README.md');
    changeCode(repository, 1, 'package-lock.json');
    assert.deepEqual(await behind(repository), []);
  });

  it('is reset by an edit, committed or not', async () => {
    const repository = start();
    changeCode(repository, 2);
    repository.write({ [ACTIVE]: '# Active\n\n- Tuning labels\n' });
    assert.deepEqual(await behind(repository), []);
    repository.commit();
    assert.deepEqual(await behind(repository), []);
  });

  it('is not reset by a fix, a move, new line endings or an ignore comment', async () => {
    const repository = start();
    repository.commit({ 'src/guard.ts': null, 'src/auth/gate.ts': source('guard') });
    changeCode(repository, 1);
    await fixSafely(repository);
    assert.match(repository.read(ACTIVE), /gate\.ts/);
    assert.deepEqual(await behind(repository), [`warning ${ACTIVE}`]);
    repository.commit();
    repository.commit({
      [ACTIVE]: repository
        .read(ACTIVE)
        .replace('`\n', '` <!-- memory-bank-ignore stale-path -->\n')
        .replaceAll('\n', '\r\n'),
    });
    repository.git('mv', 'memory-bank', 'cline_docs');
    repository.commit();
    assert.deepEqual(await behind(repository), ['warning cline_docs/activeContext.md']);
  });

  it('is not reset by a tick, any quick fix or a full stop, committed or not', async () => {
    const page = lines(
      '# Active',
      '## Current Focus',
      '- The desk runs on React 17',
      '- Start it with `npm run dev`',
      '- `src/guard.ts`',
      '- Password: Xk29vLq8Zr7wQ1',
      '## Next Steps',
      '- Lend ladders',
      '- [ ] Create `src/main.ts`',
    );
    const repository = start();
    repository.commit({ [ACTIVE]: page, 'package.json': packageJson({ scripts: { dev: 'vite' } }) });
    repository.commit({
      'src/guard.ts': null,
      'package.json': packageJson({ scripts: { 'dev:web': 'vite' }, dependencies: { react: '^19.0.0' } }),
    });
    changeCode(repository, 1);
    const fixes = (await findingsIn(repository)).flatMap(({ file, fixes }) => (file === ACTIVE ? fixes : []));
    assert.ok(fixes.length >= 5);
    const project = openProject(repository.root);
    const [step] = workOf((await findBanks(project))[0]).next;
    const edited = [
      ...fixes.map(({ edits }) => applyEdits(page, edits)),
      textAfter((await planTick(project, step, true)).changes[0]),
      page.replace('ladders', 'ladders.'),
    ];
    for (const text of edited)
      assert.deepEqual(await behind(repository.write({ [ACTIVE]: text })), [`warning ${ACTIVE}`], text);
    for (const text of edited) repository.commit({ [ACTIVE]: text });
    repository.commit({ [ACTIVE]: page });
    assert.deepEqual(await behind(repository), [`warning ${ACTIVE}`]);
  });

  it('is not reset by migrating there and back, or by new front matter', async () => {
    const repository = start();
    repository.commit({ [ACTIVE]: '# Active\n\nSee [the stack](techContext.md).\n' }, 'Link', '2025-03-04');
    changeCode(repository, 2);
    for (const [layout, page] of [
      ['indexed', 'memory-bank/MEMORY.md'],
      ['cline', ACTIVE],
    ] as const) {
      await applyPlan(repository.root, await planMigration(openProject(repository.root), layout));
      assert.deepEqual(await behind(repository), [`warning ${page}`]);
      repository.commit();
      assert.deepEqual(await behind(repository), [`warning ${page}`]);
    }
    await applyPlan(repository.root, await planInit(openProject(repository.root), { frontMatter: true }));
    assert.match(repository.read(ACTIVE), /^last-reviewed: never$/m);
    assert.deepEqual(await behind(repository), [`warning ${ACTIVE}`]);
  });

  it('comes back when an overwrite is restored', async () => {
    const repository = start();
    const original = repository.read(ACTIVE);
    changeCode(repository, 2);
    repository.commit({ [ACTIVE]: '# Active\n\nNothing to report.\n' });
    assert.deepEqual(await behind(repository), []);
    assert.deepEqual(await behind(repository.write({ [ACTIVE]: original })), [`warning ${ACTIVE}`]);
    repository.commit();
    assert.deepEqual(await behind(repository), [`warning ${ACTIVE}`]);
  });

  it('counts older commits that were merged in after the review', async () => {
    const repository = start();
    repository.git('checkout', '-qb', 'topic');
    changeCode(repository, 2);
    repository.git('checkout', '-q', 'main');
    repository.commit({ [ACTIVE]: '# Active\n\nLabels\n' });
    repository.git('merge', '-q', '--no-edit', 'topic');
    assert.deepEqual(await behind(repository), [`warning ${ACTIVE}`]);
  });

  it("counts only a package's own code against its bank", async () => {
    const repository = new Repository({
      '.memorybank.json': '{ "behindAfterCommits": 2 }',
      'api/memory-bank/progress.md': '# P\n',
      'web/memory-bank/progress.md': '# P\n',
    });
    changeCode(repository, 2, 'web/main.ts');
    assert.deepEqual(await behind(repository), ['warning web/memory-bank/progress.md']);
  });
});

describe('review-overdue', () => {
  const page = (...settings: string[]) => lines('---', ...settings, '---', '# Page');
  const daysAgo = (days: number) => new Date(Date.now() - days * 86_400_000).toISOString().slice(0, 10);

  it('takes the age from git or the stamp, whichever is later', async () => {
    const repository = new Repository();
    repository.commit(
      {
        [BRIEF]: page('authority: immutable', 'staleness-threshold: 1d'),
        [PRODUCT]: page('review-cycle: never'),
        [PATTERNS]: page('review-cycle: 30d', 'staleness-threshold: 180d'),
        [TECH]: page('staleness-threshold: 14d', `last-reviewed: ${daysAgo(3)}`),
        [ACTIVE]: page(
          'review-cycle: 7d',
          'staleness-threshold: "14d"',
          'last-reviewed: YYYY-MM-DD',
        ).replaceAll('\n', '\r\n'),
        [PROGRESS]: page('staleness-threshold: 90', 'last-reviewed: 2019-01-01'),
      },
      'Start',
      daysAgo(60),
    );
    const findings = await findingsIn(repository, 'review-overdue');
    assert.deepEqual(
      findings.map(({ file, line, severity }) => [file, line, severity]),
      [
        [PATTERNS, 2, 'info'],
        [ACTIVE, 3, 'warning'],
      ],
    );
  });

  it('leaves an immutable page alone, in whatever case that is written', async () => {
    const repository = new Repository();
    repository.commit(
      {
        '.memorybank.json': '{ "behindAfterCommits": 1 }',
        [ACTIVE]: page('authority: Immutable', 'staleness-threshold: 1d'),
      },
      'Start',
      daysAgo(60),
    );
    changeCode(repository, 1);
    assert.deepEqual(await findingsIn(repository, 'review-overdue'), []);
    assert.deepEqual(await behind(repository), []);
    repository.write({ [ACTIVE]: `${repository.read(ACTIVE)}\nA new rule.\n` });
    const [edited] = await findingsIn(repository, 'front-matter');
    assert.match(edited.text, /^This file is immutable/);
  });

  it('has only the stamp without git', async () => {
    const folder = new Folder({
      [ACTIVE]: page('staleness-threshold: 14d', 'last-reviewed: 2019-01-01'),
      [PROGRESS]: page('staleness-threshold: 1d'),
    });
    assert.deepEqual(
      (await findingsIn(folder, 'review-overdue')).map(({ file }) => file),
      [ACTIVE],
    );
  });
});

describe('missing-file', () => {
  const missing = async (folder: Folder) =>
    (await findingsIn(folder, 'missing-file')).map(({ text }) => text.split(' ')[0]);
  const bankOf = (...names: string[]) =>
    Object.fromEntries(names.map((name) => [`memory-bank/${name}.md`, '# Page\n']));

  it('names each missing file, spelt like its neighbours', async () => {
    assert.deepEqual(
      await missing(new Folder(bankOf('project-brief', 'product-context', 'active-context', 'progress'))),
      ['memory-bank/system-patterns.md', 'memory-bank/tech-context.md'],
    );
  });

  it('accepts a personal file that git ignores', async () => {
    const bank = bankOf('projectbrief', 'productContext', 'systemPatterns', 'techContext', 'progress');
    assert.deepEqual(await missing(new Repository(bank)), [ACTIVE]);
    assert.deepEqual(await missing(new Repository({ ...bank, '.gitignore': 'activeContext.md\n' })), []);
  });
});
