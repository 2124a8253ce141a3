import assert from 'node:assert/strict';
import { story } from '../core/upkeep/cleaning';
import { mb } from '../support/cli';
import { PROGRESS } from '../support/expectations';
import { Folder, lines, Repository } from '../support/repository';

const LOG = lines(
  '# Progress',
  '## History',
  ...[1, 2, 3, 4, 5, 6].map((day) => `- 2025-01-0${day}: ${story(`n${day}`)}`),
);

describe('mb clean', () => {
  it('only prints its plan until it has consent, and can be undone', async () => {
    const repository = new Repository({ [PROGRESS]: LOG });
    for (const flags of [[], ['--dry-run', '--yes']]) {
      assert.match(
        (await mb(repository.root, 'clean', '--budget', '200', ...flags)).stdout,
        /^-- 2025-01-01/m,
      );
      assert.equal(repository.git('status', '--porcelain'), '');
    }
    const { status, stdout } = await mb(repository.root, 'clean', '--budget', '200', '--yes');
    assert.equal(status, 0);
    assert.match(
      stdout,
      /Created memory-bank\/archive\/progress-[^]*dated 2025-01-01 to[^]*memory-bank fits/,
    );
    assert.doesNotMatch((await mb(repository.root, 'check')).stdout, /content-lost/);
    assert.match(
      (await mb(repository.root, 'clean', '--budget', '200', '--yes')).stdout,
      /^Nothing to change/,
    );
    await mb(repository.root, 'undo');
    assert.equal(repository.git('status', '--porcelain'), '');
  });

  it('offers the brief when the bank does not fit, and --prompt prints it alone', async () => {
    const repository = new Repository({ [PROGRESS]: LOG });
    assert.match(
      (await mb(repository.root, 'clean', '--budget', '10', '--prompt')).stdout,
      /^Condense the memory bank/,
    );
    assert.equal(repository.read(PROGRESS), LOG);
    assert.match(
      (await mb(repository.root, 'clean', '--budget', '10', '-y')).stdout,
      /does not fit[^]*"mb clean --budget 10 --prompt"/,
    );
  });

  it('exits with 2 on a bad budget, or without a bank', async () => {
    const { root } = new Repository({ [PROGRESS]: LOG });
    for (const budget of ['0', '-5', '1.5', '10k'])
      assert.equal((await mb(root, 'clean', '--budget', budget)).status, 2);
    assert.equal((await mb(new Folder().root, 'clean')).status, 2);
  });
});

describe('mb status', () => {
  it('shows the budget, the largest parts and the growth, and exits with 0 past the budget', async () => {
    const repository = new Repository();
    repository.commit({ [PROGRESS]: '# Progress\n', 'AGENTS.md': 'Use tabs.\n' }, 'Start', '2020-01-01');
    repository.write({ [PROGRESS]: LOG, '.memorybank.json': '{ "budget": 100 }' });
    const { status, stdout } = await mb(repository.root, 'status');
    assert.equal(status, 0);
    assert.match(
      stdout,
      /of the budget of 100\.\n +\d+ {2}memory-bank\/progress\.md\n +\d+ {2}AGENTS\.md \(rules\)\n/,
    );
    assert.match(stdout, /Growth in 30 days: \+\d+ tokens \(\+[\d,]+%\)[^]*Over the budget/);
  });
});
