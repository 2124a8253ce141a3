import assert from 'node:assert/strict';
import { mb } from '../support/cli';
import { ACTIVE } from '../support/expectations';
import { Repository } from '../support/repository';

const start = () =>
  new Repository({ [ACTIVE]: '# Active\n\n## Next Steps\n\n- Ship it\n', 'src/a.ts': '1' }).write({
    'src/a.ts': '2',
  });

describe('mb handoff', () => {
  it('saves the work in flight where git does not see it, and the next task is told', async () => {
    const project = start();
    assert.doesNotMatch((await mb(project.root, 'context')).stdout, /handoff/);
    await mb(project.path('src'), 'handoff', 'Stopped in', 'parse()');
    assert.match(
      project.read('handoff.md'),
      /Stopped in parse\(\)[^]*Branch: main[^]*- src\/a\.ts[^]*activeContext\.md`, line 3/,
    );
    assert.doesNotMatch(project.git('status', '--porcelain'), /handoff/);
    assert.match((await mb(project.root, 'context')).stdout, /left `handoff\.md`.*delete it/);
  });

  it('adds to a handoff that still waits, once, and never replaces it', async () => {
    const project = start().write({ 'handoff.md': 'Mine\r\nstill', '.gitignore': '*.md\n' });
    for (const args of [[], ['More'], ['More']])
      assert.equal((await mb(project.root, 'handoff', ...args)).status, 0);
    assert.equal(project.read('handoff.md'), 'Mine\r\nstill\r\n\r\n## In flight\r\n\r\nMore\r\n');
    assert.equal(project.read('.gitignore'), '*.md\n');
  });

  it('adds a note whose words are part of an earlier one', async () => {
    const project = start();
    for (const note of ['do not deploy', 'deploy']) await mb(project.root, 'handoff', note);
    assert.match(project.read('handoff.md'), /\ndo not deploy\n[^]*\ndeploy\n$/);
  });

  it('refuses a secret', async () => {
    const project = start();
    assert.equal((await mb(project.root, 'handoff', `ghp_${'aB3dE5gH7jK9'.repeat(3)}`)).status, 1);
    assert.ok(!project.has('handoff.md'));
  });
});
