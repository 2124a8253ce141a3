import assert from 'node:assert/strict';
import fs from 'node:fs';
import { harmlessUpTo } from '../../../src/core/losses/losses';
import { writeCheckMark } from '../../../src/node/losses/checkMark';
import { keepLosses, restoreVersion } from '../../../src/node/losses/keptVersions';
import { purgeHistory } from '../../../src/node/losses/purge';
import { writeWatches, readWatches } from '../../../src/node/losses/watches';
import { openProject } from '../../../src/node/project';
import { Store } from '../../../src/node/store/store';
import { applyPlan } from '../../../src/node/writing/writer';
import { BANK, BRIEF, EXTRA, lossesIn, notes, PROGRESS, progress, watched } from '../../node/support/banks';
import { planOf } from '../../node/support/plans';
import { Repository, type FileSet } from '../../support/repository';

const SHRUNK = [`${PROGRESS} lost 79% of its text`];
const CUT = { [PROGRESS]: progress(2) };

async function guarded(...history: FileSet[]) {
  const repo = new Repository({ ...BANK, 'src/a.txt': 'a' }, ...history);
  await watched(repo);
  return repo;
}

/** The result must not depend on whether a snapshot has seen this state. */
async function expectLosses(repo: Repository, expected: string[]) {
  assert.deepEqual(await lossesIn(repo), expected);
  await watched(repo);
  assert.deepEqual(await lossesIn(repo), expected);
}

/** Commits in another clone, and fetches the result as `theirs/main`. */
function fromTeammate(repo: Repository, files: FileSet) {
  const other = new Repository();
  other.git('pull', '-q', repo.root, 'main');
  other.commit(files, 'Their change');
  repo.git('fetch', '-q', other.root, '+main:refs/remotes/theirs/main');
}

describe('a loss that is committed at once', () => {
  it('is raised, and Restore brings back text that no commit held', async () => {
    const repo = await guarded();
    await watched(repo, { [PROGRESS]: progress(12) });
    repo.commit(CUT);
    await expectLosses(repo, [`${PROGRESS} lost 82% of its text`]);
    await restoreVersion(repo.root, PROGRESS);
    assert.equal(repo.read(PROGRESS), progress(12));
    await expectLosses(repo, []);
    repo.commit();
    await expectLosses(repo, []);
  });

  it('is raised for a deletion, and for text that came and went between two snapshots', async () => {
    const repo = await guarded();
    repo.commit({ 'memory-bank/new.md': notes('new', 5) });
    repo.commit({ 'memory-bank/new.md': null });
    await expectLosses(repo, ['memory-bank/new.md was deleted']);
  });

  it('is raised in a repository that was made after the first snapshot', async () => {
    const repo = new Repository().write(BANK);
    await watched(repo);
    repo.commit();
    repo.commit(CUT);
    await expectLosses(repo, SHRUNK);
  });

  it('is raised for an amendment', async () => {
    const repo = await guarded();
    repo.write(CUT).git('commit', '-qa', '--amend', '--no-edit');
    await expectLosses(repo, SHRUNK);
  });

  const sequels: Record<string, (repo: Repository) => unknown> = {
    'many more commits': (repo) => {
      for (let step = 0; step < 25; step++) repo.commit({ 'src/a.txt': `${step}` });
    },
    'further work on the page': (repo) => repo.commit({ [PROGRESS]: progress(2) + notes('new', 1) }, 'More'),
    'an amendment': (repo) =>
      repo.write({ [PROGRESS]: progress(3) }).git('commit', '-qa', '--amend', '-m', 'New'),
    'a rebase': (repo) => repo.git('rebase', '-q', 'theirs/main'),
    'a soft reset': (repo) => repo.git('reset', '-q', '--soft', 'HEAD~1'),
    'a visit to another branch': async (repo) => {
      repo.git('checkout', '-q', 'theirs/main');
      await expectLosses(repo, []);
      repo.git('checkout', '-q', 'main');
    },
    'an expired reflog': async (repo) => (
      await watched(repo),
      await expectLosses(repo, SHRUNK),
      repo.git('reflog', 'expire', '--expire=all', '--all')
    ),
  };
  for (const [name, act] of Object.entries(sequels)) {
    it(`outlasts ${name}`, async () => {
      const repo = await guarded();
      fromTeammate(repo, { [PROGRESS]: progress(10).replace('# Progress', '# Our progress') });
      repo.commit(CUT, 'Update the bank');
      await act(repo);
      await expectLosses(repo, SHRUNK);
    });
  }

  it('outlasts a purge', async () => {
    const repo = await guarded();
    repo.commit(CUT);
    await watched(repo);
    await purgeHistory(repo.root);
    await expectLosses(repo, SHRUNK);
  });

  it('is closed by Keep, by a revert and by a hard reset', async () => {
    for (const close of [
      (repo: Repository) => keepLosses(repo.root, [PROGRESS]),
      (repo: Repository) => repo.git('revert', '--no-edit', 'HEAD'),
      (repo: Repository) => repo.git('reset', '-q', '--hard', 'HEAD~1'),
    ]) {
      const repo = await guarded();
      repo.commit(CUT);
      await expectLosses(repo, SHRUNK);
      await close(repo);
      await expectLosses(repo, []);
      repo.commit({ [PROGRESS]: `${repo.read(PROGRESS)}- More.\n` }, 'More');
      await expectLosses(repo, []);
    }
  });

  it('is raised again when the same overwrite follows a restore', async () => {
    const repo = await guarded();
    repo.commit(CUT);
    await restoreVersion(repo.root, PROGRESS);
    repo.commit({}, 'Restore');
    repo.commit(CUT, 'Again');
    await expectLosses(repo, SHRUNK);
  });

  it('is raised behind a filter, from the snapshot', async () => {
    const repo = new Repository({ '.gitattributes': 'memory-bank/** filter=cipher\n' });
    repo.git('config', 'filter.cipher.clean', 'tr a-z n-za-m');
    repo.commit(BANK);
    await watched(repo, { [PROGRESS]: progress(40) });
    repo.commit({ [PROGRESS]: progress(41) });
    await expectLosses(repo, []);
    repo.commit({ [PROGRESS]: '# Progress\n' });
    await expectLosses(repo, [`${PROGRESS} was emptied`]);
  });
});

describe('no committed loss', () => {
  const THEIRS = { ...CUT, [EXTRA]: null };
  const diverged = (repo: Repository) => (fromTeammate(repo, THEIRS), repo.commit({ 'src/a.txt': 'b' }));
  const cases: Record<string, (repo: Repository) => unknown> = {
    'a pull': (repo) => (fromTeammate(repo, THEIRS), repo.git('pull', '-q', '--ff-only', '.', 'theirs/main')),
    'a merge': (repo) => (diverged(repo), repo.git('merge', '-q', '--no-edit', 'theirs/main')),
    'a merge that is committed by hand': (repo) => (
      diverged(repo),
      repo.git('merge', '-q', '--no-commit', 'theirs/main'),
      repo.commit()
    ),
    'a squash merge': (repo) => (
      diverged(repo),
      repo.git('merge', '-q', '--squash', 'theirs/main'),
      repo.commit()
    ),
    'a rebase': (repo) => (diverged(repo), repo.git('rebase', '-q', 'theirs/main')),
    'a cherry-pick': (repo) => (diverged(repo), repo.git('cherry-pick', 'theirs/main')),
    'a cherry-pick that is committed by hand': (repo) => (
      diverged(repo),
      repo.git('cherry-pick', '-n', 'theirs/main'),
      repo.commit()
    ),
    'a checkout of one file': (repo) => (
      diverged(repo),
      repo.git('checkout', 'theirs/main', '--', PROGRESS),
      repo.commit()
    ),
    'a reset': (repo) => (diverged(repo), repo.git('reset', '-q', '--hard', 'theirs/main')),
    'a revert': (repo) => (
      repo.commit({ [PROGRESS]: progress(50) }),
      repo.git('revert', '--no-edit', 'HEAD')
    ),
    'a commit after a stash': async (repo) => {
      await watched(repo, { [PROGRESS]: progress(50) });
      repo.git('stash', '-q');
      repo.commit({ [PROGRESS]: progress(11) });
    },
    "the user's own saved edit": async (repo) => (await watched(repo, THEIRS, true), repo.commit()),
    "the user's own edit, and the agent's after it": async (repo) => (
      await watched(repo, CUT, true),
      repo.commit({ [PROGRESS]: progress(3) })
    ),
    'a loss that was kept first': async (repo) => (
      await keepLosses(repo.write(THEIRS).root, [PROGRESS, EXTRA]),
      repo.commit()
    ),
    'our own plan': async (repo) => {
      await applyPlan(repo.root, planOf({ kind: 'delete', path: EXTRA, expected: BANK[EXTRA] }));
      repo.commit();
    },
    'a move out of the bank': (repo) => repo.commit({ [EXTRA]: null, 'docs/api.md': BANK[EXTRA] }),
    'a swap of two pages': (repo) => repo.commit({ [PROGRESS]: BANK[BRIEF], [BRIEF]: BANK[PROGRESS] }),
    'a renamed bank': (repo) => (fs.renameSync(repo.path('memory-bank'), repo.path('notes')), repo.commit()),
    'a page that wears away over many commits': (repo) =>
      [7, 5, 3].map((count) => repo.commit({ [PROGRESS]: progress(count) })),
    'a page outside the bank': (repo) => (
      repo.commit({ 'docs/a.md': notes('doc', 9) }),
      repo.commit({ 'docs/a.md': null })
    ),
  };
  for (const [name, act] of Object.entries(cases)) {
    it(`is ${name}`, async () => {
      const repo = await guarded();
      await act(repo);
      await expectLosses(repo, []);
    });
  }

  const GUIDE = 'docs/guide.md';
  const moved = (count: number) => ({ [GUIDE]: `# Guide\n\n${progress(count)}` });

  it('is a move into a page that git has already', async () => {
    const repo = await guarded({ [GUIDE]: '# Guide\n' });
    await expectLosses(repo.write({ ...CUT, ...moved(10) }), []);
    repo.commit();
    await expectLosses(repo, []);
  });

  for (const [name, count] of Object.entries({ 'committed text': 10, 'text that no commit held': 20 })) {
    it(`is ${name}, cut in one step and pasted in another`, async () => {
      const repo = await guarded({ [GUIDE]: '# Guide\n' });
      await watched(repo, { [PROGRESS]: progress(count) });
      await watched(repo, CUT);
      assert.equal((await lossesIn(repo)).length, 1);
      repo.commit(moved(count));
      // A check may note how far it has read, which must not bring the loss back.
      const mark = await harmlessUpTo(openProject(repo.root));
      if (mark) writeCheckMark(repo.root, mark);
      await expectLosses(repo, []);
      await watched(repo, { [BRIEF]: `${BANK[BRIEF]}- More.\n` });
      await expectLosses(repo, []);
    });
  }

  it('is history from before the first use', async () => {
    await expectLosses(new Repository(BANK, THEIRS), []);
  });

  it('is history from before an upgrade, while the next commit counts', async () => {
    const repo = await guarded();
    const store = new Store(repo.root);
    await store.locked(() => writeWatches(store, readWatches(store), undefined));
    repo.commit({ [EXTRA]: null });
    await expectLosses(repo, []);
    repo.commit(CUT);
    await expectLosses(repo, SHRUNK);
  });
});
