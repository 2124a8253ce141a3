import assert from 'node:assert/strict';
import { readRules, scopeRules, trimRules } from '../../src/workflows/ruleFiles';
import { story } from '../core/upkeep/cleaning';
import { mb } from '../support/cli';
import { Repository } from '../support/repository';
import { CODE, RUST_RULE } from '../support/ruleFiles';
import { scriptedUser } from '../workflows/scriptedUser';

const [RUST, PYTHON] = ['.clinerules/rust.md', '.clinerules/python.md'];
const PASSAGE = `We ${story('labels')}, and ${story('stamps')}.\n`;

function project() {
  const repository = new Repository();
  const rules = { [RUST]: RUST_RULE, [PYTHON]: RUST_RULE.replaceAll('Rust', 'Python') };
  repository.commit({ ...CODE, ...rules, 'AGENTS.md': PASSAGE, '.clinerules/about.md': PASSAGE }, 'Start');
  return repository;
}

describe('mb clean --rules', () => {
  it('shows places and evidence, writes only with consent, and is undone', async () => {
    const repository = project();
    const { stdout } = await mb(repository.root, 'clean', '--rules');
    assert.match(stdout, /Said twice:\n +\d+ {2}AGENTS\.md:1\n +Repeats \.clinerules\/about\.md:1\./);
    assert.match(stdout, /Concerns only \*\*\/\*\.rs, .*Files that match: 2\./);
    assert.match(stdout, /^\+paths:$/m);
    assert.equal(repository.read(RUST), RUST_RULE);

    assert.match((await mb(repository.root, 'clean', '--rules', '--yes')).stdout, /Cline's CLI/);
    assert.match(repository.read(RUST), /^---\npaths:/);
    assert.doesNotMatch((await mb(repository.root, 'clean', '--rules', '--yes')).stdout, /Updated/);
    await mb(repository.root, 'undo');
    assert.equal(repository.read(RUST), RUST_RULE);
  });

  it('prints the brief, refuses a budget, and says when there is no rule', async () => {
    const { root } = project();
    assert.match(
      (await mb(root, 'clean', '--rules', '--prompt')).stdout,
      /## Said twice\n\n```text\n- \d+ AGENTS\.md:1/,
    );
    assert.equal((await mb(root, 'clean', '--rules', '--budget', '5')).status, 2);
    assert.equal(
      (await mb(new Repository(CODE).root, 'clean', '--rules')).stdout,
      'No rule file loads for every task.\n',
    );
  });

  it('lets each rule be declined, and hands the rest to the agent', async () => {
    const user = scriptedUser(project(), { keeps: ({ path }) => path === PYTHON });
    assert.equal(await scopeRules(user, await readRules(user)), 'written');
    assert.deepEqual(user.written, [PYTHON]);
    await trimRules(user);
    assert.match(user.briefs[0], /rust\.md:1-4 Concerns only/);
    assert.doesNotMatch(user.briefs[0], /python\.md/);
  });
});
