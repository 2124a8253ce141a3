import assert from 'node:assert/strict';
import fs from 'node:fs';
import { recordVersions } from '../../src/node/losses/keptVersions';
import { mb, runMb } from '../support/cli';
import { ACTIVE, PATTERNS, PROGRESS } from '../support/expectations';
import { contentsOf, Folder, Repository, source, type FileSet } from '../support/repository';

const PAGES = {
  'activeContext.md': '# Active\n\n- Shelf booking\n',
  'systemPatterns.md': '# Patterns\n\n- `src/oven.ts` heats the chamber.\n',
};
const CODE = { 'src/oven.ts': source('oven'), 'src/clay.ts': source('clay') };
const RULE = { 'AGENTS.md': 'Read all files in memory-bank/ before every task.\n' };

const pagesIn = (dir: string): FileSet =>
  Object.fromEntries(Object.entries(PAGES).map(([name, text]) => [`${dir}/${name}`, text]));

const link = (folder: Folder, name: string, target: string) =>
  fs.symlinkSync(target, folder.path(name), 'dir');

async function checked(cwd: string) {
  const { banks, findings } = JSON.parse((await mb(cwd, 'check', '--format', 'json')).stdout);
  return {
    dirs: banks.map(({ dir }: { dir: string }) => dir),
    rules: findings.map(({ rule }: { rule: string }) => rule),
  };
}

/** Each command gives the reason, and none starts a second bank. */
async function assertExplained(folder: Folder, reason: RegExp) {
  const before = fs.readdirSync(folder.root);
  for (const command of [['check'], ['status'], ['doctor'], ['context'], ['query', 'oven'], ['init']]) {
    const { stdout, stderr } = await mb(folder.root, ...command);
    assert.match(stdout + stderr, reason, command[0]);
    assert.doesNotMatch(stdout + stderr, /"mb init" creates/, command[0]);
  }
  assert.deepEqual(fs.readdirSync(folder.root), before);
}

function worktreeOf(main: Repository) {
  const linked = new Folder();
  main.git('worktree', 'add', '-q', linked.root, '-b', 'topic');
  return linked;
}

describe('a bank that git ignores in the main worktree', () => {
  for (const [dir, ignored] of [
    ['memory-bank', 'memory-bank'],
    ['.kilocode/rules/memory-bank', '.kilocode/'],
  ])
    it(`is named in a linked one, when it is in ${dir}`, async () => {
      const main = new Repository({ ...CODE, '.gitignore': ignored }).write(pagesIn(dir));
      await assertExplained(worktreeOf(main), /is in the main worktree, at \S+memory-bank\./);
    });

  it('is named beside the findings on rule files, until it is gone', async () => {
    const main = new Repository({ ...CODE, ...RULE, '.gitignore': 'memory-bank' }).write(
      pagesIn('memory-bank'),
    );
    const linked = worktreeOf(main);
    await assertExplained(linked, /is in the main worktree/);
    main.write({ 'memory-bank': null });
    assert.doesNotMatch((await mb(linked.root, 'check')).stdout, /main worktree/);
    assert.equal((await mb(linked.root, 'init')).status, 0);
  });
});

describe('a bank that git ignores', () => {
  it('has its paths into the code checked, and none that may lie beside its pages', async () => {
    const project = new Repository({ ...CODE, '.gitignore': 'memory-bank/\n', 'notes.md': '' });
    project.commit({ 'src/oven.ts': null, 'notes.md': null });
    project.write({
      ...pagesIn('memory-bank'),
      [PATTERNS]: `${PAGES['systemPatterns.md']}- \`notes.md\` and \`charts/kiln.png\` tell more.\n`,
    });
    const { stdout } = await mb(project.root, 'check');
    assert.deepEqual(stdout.match(/:\d+(?=:.*stale-path)/g), [':3']);
  });
});

describe('a link to a bank', () => {
  it('is not followed out of the project, and says so', async () => {
    const outside = new Folder(PAGES);
    const project = new Repository({ ...CODE, '.gitignore': 'memory-bank' });
    link(project, 'memory-bank', outside.root);
    await assertExplained(project, /memory-bank is a link to a place outside the project/);
    assert.deepEqual(contentsOf(outside), PAGES);
  });

  it('says that it leads nowhere', async () => {
    const project = new Repository(CODE);
    link(project, 'memory-bank', 'docs/notes');
    await assertExplained(project, /memory-bank is a link that leads nowhere/);
  });

  for (const settings of [{}, { '.memorybank.json': '{ "folder": "memory-bank" }' }] as FileSet[])
    it(`is one bank inside the project, which a rule may name by the link${Object.keys(settings).length > 0 ? ', as may the settings' : ''}`, async () => {
      const project = new Repository({ ...CODE, ...RULE, ...settings, ...pagesIn('docs/notes') });
      link(project, 'memory-bank', 'docs/notes');
      project.commit();
      const { dirs, rules } = await checked(project.root);
      assert.deepEqual([dirs, rules.includes('not-loaded')], [['docs/notes'], false]);
      assert.equal((await mb(project.root, 'init')).status, 0);
      assert.ok(project.has('docs/notes/progress.md'));
    });
});

describe('a bank in a submodule', () => {
  function withSubmodule(at: string, files: FileSet | Repository) {
    const project = new Repository({ ...CODE, ...RULE });
    const notes = files instanceof Repository ? files : new Repository();
    if (!(files instanceof Repository)) notes.commit(files, 'Notes', '2020-01-01');
    project.git('-c', 'protocol.file.allow=always', 'submodule', 'add', '-q', notes.root, at);
    project.commit();
    return project;
  }

  it('is checked against the project around it', async () => {
    const project = withSubmodule('memory-bank', PAGES);
    project.commit({ 'src/oven.ts': null });
    const { stdout } = await mb(project.root, 'check');
    assert.match(stdout, /systemPatterns\.md:3:\d+ +warning .*stale-path/);
    assert.match(stdout, /memory-bank is in a repository of its own/);
    assert.doesNotMatch(stdout, /are not searched/);
    assert.match((await mb(project.root, 'check', '--since', 'HEAD~')).stdout, /stale-path/);
  });

  it('is completed, archived, marked and restored, and committed only by git', async () => {
    const log = [19, 18, 17, 16, 15, 14, 13, 12].map(
      (day) =>
        `- 2025-03-${day}: Fired batch ${day}. ${'The glaze held, and every shelf came out level. '.repeat(4)}\n`,
    );
    const project = withSubmodule('memory-bank', {
      ...PAGES,
      'activeContext.md': '---\nlast-reviewed: 2020-01-01\nreview-cycle: 7d\n---\n# Active\n',
      'progress.md': `# Progress\n\n## Recent changes\n\n${log.join('')}`,
    });
    assert.ok((await checked(project.root)).rules.includes('review-overdue'), 'overdue');
    for (const command of [['init'], ['clean', '--before', '2025-03-16', '--yes'], ['reviewed', ACTIVE]]) {
      const { status, stderr } = await mb(project.root, ...command);
      assert.equal(status, 0, stderr);
    }
    assert.ok(project.has('memory-bank/techContext.md') && project.has('memory-bank/archive'), 'written');
    assert.ok(!(await checked(project.root)).rules.includes('review-overdue'));
    assert.match((await mb(project.root, 'commit', '--yes')).stderr, /Commit it there with git/);
    const whole = project.read(PROGRESS);
    await mb(project.write({ [PROGRESS]: '' }).root, 'restore', PROGRESS);
    assert.equal(project.read(PROGRESS), whole);
  });

  const FIRINGS = ['oak', 'elm', 'ash', 'yew', 'fir'].map(
    (wood) => `- A firing with ${wood} gave its own shade of ${wood} brown.\n`,
  );
  const [WHOLE, CUT] = [`# Progress\n\n${FIRINGS.join('')}`, '# Progress\n\n- Tidy\n'];

  it('raises and restores lost text, also once the loss is committed there', async () => {
    for (const text of [CUT, '', null])
      for (const isCommitted of [false, true]) {
        const project = withSubmodule('memory-bank', { ...PAGES, 'progress.md': WHOLE });
        await recordVersions(project.root, [PROGRESS]);
        project.write({ [PROGRESS]: text });
        if (isCommitted) project.git('-C', 'memory-bank', 'commit', '-qam', 'Tidy');
        assert.ok((await checked(project.root)).rules.includes('content-lost'), `${text} ${isCommitted}`);
        await mb(project.root, 'restore', PROGRESS);
        assert.equal(project.read(PROGRESS), WHOLE);
      }
  });

  it('is compared with its own HEAD while there is no snapshot', async () => {
    const project = withSubmodule('docs', { ...pagesIn('memory-bank'), [PROGRESS]: WHOLE });
    const page = `docs/${PROGRESS}`;
    assert.ok((await checked(project.write({ [page]: CUT }).root)).rules.includes('content-lost'));
    assert.match((await mb(project.root, 'history', page)).stdout, /Commit: Notes/);
    await mb(project.root, 'restore', page);
    assert.equal(project.read(page), WHOLE);
  });

  it('takes nothing that its git does for a loss', async () => {
    const notes = new Repository(PAGES, { 'progress.md': CUT }, { 'progress.md': WHOLE });
    const project = withSubmodule('memory-bank', notes);
    notes.commit({ 'progress.md': '# Progress\n\n- Begun anew\n' });
    const inBank = (command: string) => `-C memory-bank ${command}`;
    for (const command of [
      ...['checkout -q HEAD~', 'checkout -q main~2', 'pull -q'].map(inBank),
      'submodule deinit -q -f memory-bank',
    ]) {
      project.git(...inBank('checkout -q main').split(' '));
      if (command.includes('deinit')) project.git(...inBank('checkout -q main~').split(' '));
      await recordVersions(project.root, [PROGRESS]);
      project.git(...command.split(' '));
      const { stdout, stderr } = await mb(project.root, 'check');
      assert.doesNotMatch(stdout + stderr, /content-lost/, command);
    }
  });

  function behindByTen() {
    const notes = new Repository();
    notes.commit(PAGES, 'Notes', '2025-03-02');
    const project = new Repository();
    project.commit({ ...CODE, ...RULE }, 'Start', '2025-03-01');
    project.git('-c', 'protocol.file.allow=always', 'submodule', 'add', '-q', notes.root, 'memory-bank');
    project.commit({}, 'Add the notes', '2025-03-02');
    for (let day = 10; day < 20; day += 1)
      project.commit({ 'src/clay.ts': source(`clay${day}`) }, 'Work', `2025-03-${day}`);
    return project;
  }

  it('has its age from its own history, to which moving the pointer adds nothing', async () => {
    const project = behindByTen();
    const isBehind = async () =>
      /activeContext.* changed in 10 commits/.test((await mb(project.root, 'check')).stdout);
    assert.ok(await isBehind());
    project.git('-C', 'memory-bank', 'commit', '-q', '--allow-empty', '-m', 'Nothing');
    project.commit();
    assert.ok(await isBehind());
    project.write({ [ACTIVE]: '# Active\n\n- Glaze orders are taken by the front desk now.\n' });
    assert.ok(!(await isBehind()), 'edited');
    project.git('-C', 'memory-bank', 'commit', '-qam', 'Update');
    assert.ok(!(await isBehind()), 'committed');
  });

  it('says that a shallow one has no age', async () => {
    const project = behindByTen();
    project.write({
      '.git/modules/memory-bank/shallow': `${project.git('-C', 'memory-bank', 'rev-parse', 'HEAD')}\n`,
    });
    assert.match((await mb(project.root, 'check')).stdout, /history of memory-bank is not all here/);
  });

  it('takes verdicts', async () => {
    const { root } = withSubmodule('memory-bank', PAGES);
    const { due } = JSON.parse((await mb(root, 'verify', PATTERNS, '--format', 'json')).stdout);
    const verdicts = [{ id: due[0].id, verdict: 'holds', evidence: [{ path: 'src/oven.ts' }] }];
    await runMb(['verify', '--record', '-'], { cwd: root, input: JSON.stringify({ verdicts }) });
    assert.equal(JSON.parse((await mb(root, 'verify', '--format', 'json')).stdout).counts.verified, 1);
  });

  it('counts in a submodule of docs, and not in one with code of its own', async () => {
    assert.deepEqual((await checked(withSubmodule('docs', pagesIn('memory-bank')).root)).dirs, [
      'docs/memory-bank',
    ]);
    for (const files of [pagesIn('memory-bank'), { ...PAGES, 'package.json': '{}' }])
      assert.deepEqual((await checked(withSubmodule('engine', files).root)).dirs, []);
  });

  it('says how to get one that is not checked out', async () => {
    const clone = new Folder();
    withSubmodule('memory-bank', PAGES).git('clone', '-q', '.', clone.root);
    await assertExplained(clone, /git submodule update --init/);
  });
});

describe("a repository that git takes for another user's", () => {
  it('is named as the reason, with the remedy', async () => {
    const { root } = new Repository({ ...CODE, ...pagesIn('memory-bank') });
    const env = { GIT_TEST_ASSUME_DIFFERENT_OWNER: '1' };
    for (const command of [
      ['check'],
      ['check', '--since', 'HEAD'],
      ['doctor'],
      ['commit'],
      ['add', 'git-hooks'],
    ]) {
      const { stdout, stderr } = await runMb(command, { cwd: root, env });
      assert.match(
        stdout + stderr,
        /another user owns it[^]*add \S*project-\S+ to safe\.directory/,
        command[0],
      );
      assert.doesNotMatch(stdout + stderr, /git init|not in a git repository/);
    }
    assert.doesNotMatch((await mb(root, 'check')).stdout, /safe\.directory/);
  });
});
