import assert from 'node:assert/strict';
import { judgeCommit } from '../../src/core/guard/gitHooks/preCommit';
import { nodeGit } from '../../src/node/git/git';
import { openProject } from '../../src/node/project';
import { started } from '../hooks/session';
import { SECRET } from '../support/agentProject';
import { mb, runMb } from '../support/cli';
import { TECH } from '../support/expectations';
import { lines, Repository, source, type FileSet } from '../support/repository';

const RULES = lines('# Rules', '', '- `src/deck.ts` loads 40 cars.');
const DEAD = '- `src/fares.ts` works out fares.\n';

const ferry = (files: FileSet = {}) =>
  new Repository(
    { 'src/fares.ts': source('fare'), 'src/deck.ts': 'export const CARS = 40;\n' },
    { 'src/fares.ts': null, 'AGENTS.md': RULES, ...files },
  );

describe('a project with only instruction files', () => {
  it('is checked, and `banks` stays empty', async () => {
    const { root } = ferry({ 'AGENTS.md': RULES + DEAD });
    const { status, stdout } = await mb(root, 'check', '--strict');
    assert.equal(status, 1);
    assert.match(stdout, /^AGENTS\.md:4:.*\[stale-path\][^]*in 1 instruction file\./);
    const { banks, instructionFiles } = JSON.parse((await mb(root, 'check', '--format', 'json')).stdout);
    assert.deepEqual([banks, instructionFiles[0].file], [[], 'AGENTS.md']);
    assert.equal((await mb(root, 'check', '--strict', '--since', 'HEAD')).status, 0);
  });

  it('exits with 2 once the setting leaves them out, or with nothing but our own rule', async () => {
    const ours = lines('<!-- memory-bank:begin v=1 hash=00 -->', 'Read it.', '<!-- memory-bank:end -->');
    for (const files of [{ '.memorybank.json': '{"instructionFiles":false}' }, { 'AGENTS.md': ours }])
      assert.equal((await mb(ferry(files).root, 'check')).status, 2);
  });

  it('still fails for a bank that was lost', async () => {
    const project = ferry({ [TECH]: `# Tech\n\n${source('note')}` });
    project.write({ [TECH]: null });
    const { status, stderr } = await mb(project.root, 'check');
    assert.notEqual(status, 0);
    assert.match(stderr, /The memory bank is gone/);
  });

  it("has a status, and passes the doctor's jobs in CI", async () => {
    const { root } = ferry();
    assert.match(
      (await mb(root, 'status')).stdout,
      /Instruction files: each task loads[^]*Nothing needs attention/,
    );
    assert.equal((await mb(root, 'add', 'ci')).status, 0);
    for (const only of ['sizes,oversized', 'hooks', 'hidden-text,rule-files'])
      assert.equal((await mb(root, 'doctor', '--strict', '--only', only)).status, 0);
  });

  it('is verified', async () => {
    const { root } = ferry();
    const { due } = JSON.parse((await mb(root, 'verify', 'AGENTS.md', '--format', 'json')).stdout);
    const verdicts = [
      { id: due[0].id, verdict: 'holds', evidence: [{ path: 'src/deck.ts', quote: 'CARS = 40' }] },
    ];
    await runMb(['verify', '--record', '-'], { cwd: root, input: JSON.stringify({ verdicts }) });
    assert.match((await mb(root, 'check')).stdout, /1 of 1 statements verified/);
  });

  it('has the hooks check an edit and name what a change touches, without urging a bank', async () => {
    const { agent } = await started(ferry());
    assert.match(await agent.write('AGENTS.md', RULES + DEAD), /AGENTS\.md:4 \[stale-path\]/);
    await agent.write('src/deck.ts', 'export const CARS = 60;\n');
    const told = await agent.stop();
    assert.match(told, /AGENTS\.md:3/);
    assert.doesNotMatch(told, /no memory bank/);
  });

  it('has a secret in one stop a commit', async () => {
    const project = ferry();
    project.write({ 'web/.cursorrules': `Use ${SECRET}\n` });
    project.git('add', '-A');
    const objections = await judgeCommit(openProject(project.root), nodeGit(project.root));
    assert.deepEqual(
      objections.map(({ blocks }) => blocks),
      [true],
    );
  });
});
