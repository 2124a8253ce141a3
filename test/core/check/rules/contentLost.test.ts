import assert from 'node:assert/strict';
import fs from 'node:fs';
import { checkProject } from '../../../../src/core/check/check';
import { lossesOf } from '../../../../src/core/losses/losses';
import { Project } from '../../../../src/core/project/project';
import { keepLosses, restoreVersion } from '../../../../src/node/losses/keptVersions';
import { openProject } from '../../../../src/node/project';
import { undoLast } from '../../../../src/node/writing/undo';
import { applyPlan } from '../../../../src/node/writing/writer';
import {
  BANK,
  BRIEF,
  EXTRA,
  lossesIn,
  notes,
  PROGRESS,
  progress,
  watched,
} from '../../../node/support/banks';
import { append, create, planOf } from '../../../node/support/plans';
import { Folder, Repository } from '../../../support/repository';

const SHRUNK = [`${PROGRESS} lost 79% of its text`];

describe('content-lost', () => {
  it('is raised against HEAD where there is no snapshot, staged or not, and writes nothing', async () => {
    const repo = new Repository(BANK).write({ [PROGRESS]: progress(2) });
    assert.deepEqual(await lossesIn(repo), SHRUNK);
    repo.git('add', '-A');
    assert.deepEqual(await lossesIn(repo), SHRUNK);
    assert.equal(repo.has('.git/memory-bank-keeper'), false);
  });

  it('is raised against the last snapshot, without git too', async () => {
    const folder = new Folder(BANK);
    await watched(folder);
    folder.write({ [PROGRESS]: progress(2) });
    assert.deepEqual(await lossesIn(folder), SHRUNK);
  });

  it('shows a deleted page on the first page of its bank', async () => {
    const repo = new Repository(BANK).write({ [EXTRA]: null });
    const { findings } = await checkProject(openProject(repo.root));
    const found = findings.filter(({ rule }) => rule === 'content-lost');
    assert.deepEqual(
      found.map(({ file, severity, message }) => [file, severity, message.args[0]]),
      [[BRIEF, 'warning', EXTRA]],
    );
  });

  it('knows that the whole bank is gone, from HEAD or from snapshots', async () => {
    const [repo, folder] = [new Repository(BANK), new Folder(BANK)];
    await watched(folder);
    repo.git('rm', '-rq', 'memory-bank');
    fs.rmSync(folder.path('memory-bank'), { recursive: true });
    for (const project of [repo, folder])
      assert.deepEqual(
        (await lossesIn(project)).sort(),
        [EXTRA, PROGRESS, BRIEF].map((path) => `${path} was deleted`),
      );
  });

  it('adds up small cuts', async () => {
    const repo = new Repository(BANK);
    for (const count of [10, 7, 5, 3]) await watched(repo, { [PROGRESS]: progress(count) });
    assert.equal((await lossesIn(repo)).length, 1);
  });

  it('stays open over writes by the agent, the user and us, until the text is back', async () => {
    const folder = new Folder(BANK);
    await watched(folder);
    await watched(folder, { [PROGRESS]: progress(2) });
    await watched(folder, { [PROGRESS]: progress(2) + notes('new', 5) + notes('done', 4) });
    await watched(folder, { [PROGRESS]: `${folder.read(PROGRESS)}Typed.\n` }, true);
    await applyPlan(folder.root, planOf(append(PROGRESS, folder.read(PROGRESS), 'Ours.\n')));
    assert.deepEqual(await lossesIn(folder), SHRUNK);
    await watched(folder, { 'memory-bank/archive/old.md': progress(10) });
    assert.deepEqual(await lossesIn(folder), []);
  });

  it('stays open when we create a deleted file afresh', async () => {
    const repo = new Repository(BANK).write({ [PROGRESS]: null });
    await applyPlan(repo.root, planOf(create(PROGRESS, '# Progress\n\nNothing yet.\n')));
    assert.deepEqual(await lossesIn(repo), [`${PROGRESS} was deleted`]);
  });

  it('is closed by Keep, also across a stash, and the next loss is raised', async () => {
    const repo = new Repository(BANK).write({ [PROGRESS]: progress(2) });
    assert.deepEqual(await keepLosses(repo.root, [PROGRESS]), [PROGRESS]);
    for (const step of [['status'], ['stash'], ['stash', 'pop']]) {
      repo.git(...step);
      await watched(repo);
      assert.deepEqual(await lossesIn(repo), []);
    }
    await watched(repo, { [PROGRESS]: progress(3) });
    assert.deepEqual(await keepLosses(repo.root, [PROGRESS]), []);
    await watched(repo, { [PROGRESS]: '' });
    assert.deepEqual(await lossesIn(repo), [`${PROGRESS} was emptied`]);
  });

  it('stays open when it is committed, whether or not a commit holds the text', async () => {
    for (const committed of [10, 2]) {
      const repo = new Repository({ ...BANK, [PROGRESS]: `${progress(committed)}\n` });
      await watched(repo, { [PROGRESS]: progress(10) });
      await watched(repo, { [PROGRESS]: progress(2) });
      repo.commit();
      assert.deepEqual(await lossesIn(repo), SHRUNK);
      await watched(repo, { [PROGRESS]: progress(3) });
      assert.deepEqual(await lossesIn(repo), SHRUNK);
    }
  });

  it('stays open when git replaces the file with a version that never had the text', async () => {
    const repo = new Repository({ ...BANK, [PROGRESS]: progress(2) });
    await watched(repo, { [PROGRESS]: progress(10) });
    await watched(repo, { [PROGRESS]: '' });
    repo.git('checkout', '--', PROGRESS);
    await watched(repo);
    assert.deepEqual(await lossesIn(repo), [`${PROGRESS} was emptied`]);
  });

  it('sees a deletion after git has taken the file away and brought it back', async () => {
    const repo = new Repository({ [BRIEF]: BANK[BRIEF], [PROGRESS]: BANK[PROGRESS] }, BANK);
    await watched(repo);
    repo.git('checkout', '-q', 'HEAD~1');
    await watched(repo);
    repo.git('checkout', '-q', 'main');
    assert.deepEqual(await lossesIn(repo.write({ [EXTRA]: null })), [`${EXTRA} was deleted`]);
  });

  /** Lines of kanji in Shift_JIS, no two alike. */
  const legacy = Buffer.from(
    Array.from({ length: 40 }, (_, row) => [
      ...Array.from({ length: 20 }, (_, at) => [0xe0 + (at % 10), 0xc0 + ((row + at * at) % 55)]).flat(),
      ...[0x81, 0x41, 0x82, 0xc5, 0x81, 0x42, 10],
    ]).flat(),
  );

  for (const [kind, bytes] of [
    ['over 1 MB', Buffer.from(progress(13_000))],
    ['in a legacy encoding', legacy],
  ] as const) {
    it(`guards a page ${kind}`, async () => {
      const [repo, folder] = [
        new Repository({ ...BANK, [PROGRESS]: bytes }),
        new Folder({ ...BANK, [PROGRESS]: bytes }),
      ];
      await watched(folder);
      for (const project of [repo, folder]) {
        assert.deepEqual(await lossesIn(project), []);
        assert.deepEqual(await lossesIn(project.write({ [PROGRESS]: '' })), [`${PROGRESS} was emptied`]);
        await restoreVersion(project.root, PROGRESS);
        assert.ok(fs.readFileSync(project.path(PROGRESS)).equals(bytes));
      }
    });
  }

  it('tells a conversion to UTF-8 from a rewrite that garbles the page', async () => {
    const repo = new Repository({ ...BANK, [PROGRESS]: legacy });
    assert.deepEqual(
      await lossesIn(repo.write({ [PROGRESS]: new TextDecoder('shift_jis').decode(legacy) })),
      [],
    );
    assert.equal((await lossesIn(repo.write({ [PROGRESS]: legacy.toString() }))).length, 1);
  });

  it('starts no process on a second check, and ignores unsaved text', async () => {
    const repo = new Repository(BANK).write({ [EXTRA]: '' });
    const buffers = {
      textOf: (file: string) => (file === repo.path(PROGRESS) ? '' : undefined),
      edit: () => Promise.resolve(),
    };
    const { workspace } = openProject(repo.root, { buffers });
    let runs = 0;
    const project = new Project({
      ...workspace,
      git: { run: (...call) => ((runs += 1), workspace.git!.run(...call)) },
    });
    const first = await lossesOf(project);
    assert.deepEqual(
      first.map(({ path }) => path),
      [EXTRA],
    );
    runs = 0;
    assert.deepEqual(await lossesOf(project.withDrafts(new Map([[BRIEF, '']]))), first);
    assert.equal(runs, 0);
  });
});

describe('no loss', () => {
  const short = { [PROGRESS]: progress(2), [EXTRA]: null };
  const uncommitted = { [PROGRESS]: progress(50), 'memory-bank/new.md': notes('new', 5) };
  const cases: Record<
    string,
    (repo: Repository, seen: (files?: typeof uncommitted) => Promise<void>) => unknown
  > = {
    'a branch switch': (repo) => repo.git('checkout', '-q', 'short'),
    'a branch without the bank': (repo) => repo.git('checkout', '-q', 'bare'),
    'a checkout of one file': (repo) => repo.git('checkout', 'short', '--', PROGRESS),
    'a pull': (repo) => repo.git('pull', '-q', '--ff-only', '.', 'short'),
    'a merge that waits': (repo) => repo.git('merge', '-q', '--no-ff', '--no-commit', 'short'),
    'a squash merge': (repo) => repo.git('merge', '-q', '--squash', 'short'),
    'a rebase': (repo) => (repo.commit({ 'b.txt': 'b' }), repo.git('rebase', '-q', 'short')),
    'a mixed reset': (repo) => (repo.git('checkout', '-q', 'short'), repo.git('reset', '-q', 'main')),
    'a hard reset': async (repo, seen) => (await seen(uncommitted), repo.git('reset', '-q', '--hard')),
    'a stash': async (repo, seen) => (await seen(uncommitted), repo.git('stash', '-uq')),
    'an edit after a stash': async (repo, seen) => {
      await seen(uncommitted);
      repo.git('stash', '-q');
      repo.write({ [PROGRESS]: progress(11) });
    },
    'an edit after a branch switch': (repo) => (
      repo.git('checkout', '-q', 'short'),
      repo.write({ [PROGRESS]: progress(3) })
    ),
    'a sparse checkout': (repo) => repo.git('sparse-checkout', 'set', 'src'),
    'a renamed file': (repo) => repo.write({ [EXTRA]: null, 'memory-bank/routes.md': BANK[EXTRA] }),
    'a renamed bank': (repo) => fs.renameSync(repo.path('memory-bank'), repo.path('notes')),
    'an archive': (repo) =>
      repo.write({ [PROGRESS]: progress(1), 'memory-bank/archive/old.md': progress(10) }),
    'a move to another page': (repo) => repo.write({ [PROGRESS]: '', [BRIEF]: BANK[BRIEF] + progress(10) }),
    "a move to an agent's rules": (repo) => repo.write({ [EXTRA]: null, '.clinerules': BANK[EXTRA] }),
    'new line endings': (repo) => repo.write({ [PROGRESS]: progress(10).replaceAll('\n', '\r\n') }),
    "the user's own edit, and the agent's after it": async (repo) => {
      await watched(repo, short, true);
      repo.write({ [PROGRESS]: progress(3) });
    },
    'our own plan': (repo) =>
      applyPlan(repo.root, planOf({ kind: 'delete', path: EXTRA, expected: BANK[EXTRA] })),
    'our own undo': async (repo) => {
      await applyPlan(
        repo.root,
        planOf(
          append(PROGRESS, progress(10), notes('more', 50)),
          create('memory-bank/new.md', notes('new', 5)),
        ),
      );
      await undoLast(repo.root);
    },
  };

  for (const [name, act] of Object.entries(cases)) {
    it(`is ${name}`, async () => {
      for (const hasSnapshots of [false, true]) {
        const repo = new Repository({ 'src/a.txt': 'a' });
        repo.git('branch', 'bare');
        repo.commit(BANK);
        repo.git('checkout', '-qb', 'short');
        repo.commit(short);
        repo.git('checkout', '-q', 'main');
        const seen = async (files = {}) =>
          void (hasSnapshots ? await watched(repo, files) : repo.write(files));
        await seen();
        await act(repo, seen);
        assert.deepEqual(await lossesIn(repo), []);
        await seen();
        assert.deepEqual(await lossesIn(repo), []);
      }
    });
  }
});
