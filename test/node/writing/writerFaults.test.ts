import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import fs from 'node:fs';
import { promisify } from 'node:util';
import { UserError } from '../../../src/core/base/message';
import { undoLast } from '../../../src/node/writing/undo';
import { applyPlan } from '../../../src/node/writing/writer';
import { Folder, Repository } from '../../support/repository';
import { during, intercept, systemError } from '../support/faults';
import { append, contentsOf, create, fails, itOnPosix, planOf, remove, replace } from '../support/plans';
import { childProgram, runChild } from '../support/processes';

const BANK = { 'progress.md': 'keep ALPHA BETA', 'log.md': 'log ', 'old.md': 'GAMMA' };
const MOVE = planOf(
  remove('old.md', 'GAMMA'),
  replace('progress.md', BANK['progress.md'], ' ALPHA BETA', ''),
  append('log.md', 'log ', 'ALPHA'),
  create('archive/2026.md', 'BETA GAMMA'),
);
const VERSIONS: Record<string, (string | undefined)[]> = {
  'progress.md': [BANK['progress.md'], 'keep'],
  'log.md': ['log ', 'log ALPHA'],
  'old.md': ['GAMMA', undefined],
  'archive/2026.md': [undefined, 'BETA GAMMA'],
};

function assertWholeAndNothingLost(folder: Folder) {
  const texts = Object.entries(VERSIONS).map(([file, versions]) => {
    const text = folder.has(file) ? folder.read(file) : undefined;
    assert.ok(versions.includes(text), `${file} holds ${text}`);
    return text;
  });
  for (const word of ['ALPHA', 'BETA', 'GAMMA']) assert.ok(texts.join().includes(word), `${word} is lost`);
}

/** Kills the job at each of its steps in turn, until it gets through. */
async function killAtEveryStep(
  job: string,
  start: () => Promise<Folder>,
  check: (folder: Folder) => Promise<void>,
) {
  for (let call = 0; ; call++) {
    const folder = await start();
    const { signal, status, stderr } = runChild([job, folder.root, String(call), JSON.stringify(MOVE)]);
    if (signal !== 'SIGKILL') return assert.ok(status === 0 && call > 4, stderr);
    await check(folder);
  }
}

describe('the writer under stress', () => {
  it('loses no update among four processes', async () => {
    const repo = new Repository({ 'log.md': '' });
    const names = ['a', 'b', 'c', 'd'];
    const program = childProgram();
    await Promise.all(
      names.map((name) =>
        promisify(execFile)(process.execPath, [program, 'appendLines', repo.root, name, '20']),
      ),
    );
    const expected = names.flatMap((name) => Array.from({ length: 20 }, (_, line) => `${name}${line}`));
    assert.deepEqual(repo.read('log.md').trim().split('\n').sort(), expected.sort());
  });

  itOnPosix('leaves whole files, no strays and a way back wherever a plan is killed', async () => {
    const original = contentsOf(new Folder(BANK).root);
    await killAtEveryStep(
      'applyAndDie',
      async () => new Repository().write(BANK),
      async (repo) => {
        assertWholeAndNothingLost(repo);
        assert.deepEqual(
          Object.keys(contentsOf(repo.root)).filter((name) => !(name in VERSIONS) && name !== 'archive'),
          [],
        );
        await undoLast(repo.root);
        assert.deepEqual(contentsOf(repo.root), original);
      },
    );
  });

  itOnPosix('finishes an undo that was killed, and clears its drafts, without git', async () => {
    const original = contentsOf(new Folder(BANK).root);
    const applied = async () => {
      const folder = new Folder(BANK);
      await applyPlan(folder.root, MOVE);
      return folder;
    };
    await killAtEveryStep('undoAndDie', applied, async (folder) => {
      assertWholeAndNothingLost(folder);
      await undoLast(folder.root);
      assert.deepEqual(contentsOf(folder.root), original);
    });
  });

  itOnPosix('mends a hard-linked file that a kill left half-written', async () => {
    const seen = new Set<string>();
    const linked = async () => {
      const folder = new Folder({ ...BANK, 'progress.md': 'ALPHA and more' });
      fs.linkSync(folder.path('progress.md'), folder.path('twin.md'));
      return folder;
    };
    const plan = JSON.stringify(planOf(replace('progress.md', 'ALPHA and more', 'ALPHA and ', '')));
    for (let call = 0; !seen.has('more'); call++) {
      const folder = await linked();
      const { signal } = runChild(['applyAndDie', folder.root, String(call), plan]);
      assert.equal(signal, 'SIGKILL');
      seen.add(folder.read('twin.md'));
      await undoLast(folder.root);
      assert.equal(folder.read('twin.md'), 'ALPHA and more');
    }
    assert.ok(seen.has('moreA and more'));
  });

  it('applies all or nothing wherever a write finds the disk full', async () => {
    for (let call = 0; ; call++) {
      const repo = new Repository().write(BANK);
      const original = contentsOf(repo.root);
      let remaining = call;
      const full = intercept(['writeFileSync'], () => {
        if (remaining-- === 0) throw systemError('ENOSPC');
      });
      const error = await during(full, () => applyPlan(repo.root, MOVE)).catch((error) => error);
      if (!error) return assert.ok(call > 10 && repo.read('progress.md') === 'keep');
      assert.ok(error instanceof UserError && error.message.includes('ENOSPC'), String(error));
      assert.deepEqual(contentsOf(repo.root), original);
      assert.equal(await undoLast(repo.root), undefined);
    }
  });

  it('yields to an agent that writes in the middle of the plan', async () => {
    const repo = new Repository(BANK);
    const agent = intercept(['renameSync'], (_, to) => {
      if (to === repo.path('log.md')) repo.write({ 'progress.md': 'by the agent' });
    });
    await fails(
      during(agent, () => applyPlan(repo.root, MOVE)),
      /progress\.md has changed/,
    );
    assert.deepEqual(
      contentsOf(repo.root),
      contentsOf(new Folder({ ...BANK, 'progress.md': 'by the agent' }).root),
    );
  });

  it('yields to an agent that writes while the draft stands in for the file', async () => {
    const repo = new Repository(BANK);
    const agent = intercept(['ftruncateSync'], () => repo.write({ 'log.md': 'by the agent' }));
    await during(agent, () => applyPlan(repo.root, planOf(append('log.md', 'log ', 'ALPHA'))));
    assert.equal(repo.read('log.md'), 'by the agent');
  });

  it('does not overwrite a file that appears at the very last moment', async () => {
    const repo = new Repository();
    const agent = intercept(['linkSync'], () => repo.write({ 'a.md': 'by the agent' }));
    await fails(
      during(agent, () => applyPlan(repo.root, planOf(create('a.md', 'ours')))),
      /has changed/,
    );
    assert.equal(repo.read('a.md'), 'by the agent');
  });

  it('tries a rename again while the file is busy', async () => {
    const repo = new Repository(BANK);
    const codes = ['EPERM', 'EBUSY', 'EACCES'];
    const scanner = intercept(['renameSync'], (_, to) => {
      if (to === repo.path('log.md') && codes.length > 0) throw systemError(codes.pop()!);
    });
    await during(scanner, () => applyPlan(repo.root, MOVE));
    assert.deepEqual([repo.read('log.md'), codes], ['log ALPHA', []]);
  });

  it('writes to a volume without hard links, apart from the git directory', async () => {
    const repo = new Repository(BANK);
    const inGit = (file: unknown) => String(file).includes('.git');
    const volumes = intercept(['renameSync'], (from, to) => {
      if (inGit(from) !== inGit(to)) throw systemError('EXDEV');
    });
    const links = intercept(['linkSync'], () => {
      throw systemError('EPERM');
    });
    await during(volumes, () => during(links, () => applyPlan(repo.root, MOVE)));
    assert.equal(
      repo.git('status', '--porcelain', '-uall'),
      'M log.md\n D old.md\n M progress.md\n?? archive/2026.md',
    );
  });
});
