import assert from 'node:assert/strict';
import { Repository } from '../support/repository';
import { CODE, RUST_RULE } from '../support/ruleFiles';
import { claude, converse, countIn, User } from './clients';

describe('claude', () => {
  it('follows an import before a comma, and none in a comment', async () => {
    const files = {
      'CLAUDE.md': '<!-- @a.md -->\n\nSee @b.md, and @c.md too.\n',
      'a.md': 'Fire at dawn.\n',
      'b.md': 'Fire at noon.\n',
      'c.md': 'Fire at dusk.\n',
    };
    const { first } = await converse(claude, new User(new Repository(files)), claude.args('Say hello'));
    assert.deepEqual(
      ['dawn', 'noon', 'dusk'].map((time) => countIn(first, `Fire at ${time}.`)),
      [0, 1, 1],
    );
  });

  it('gets a rule with "globs" for every task, and once it is scoped only after reading one of its files', async () => {
    const rule = `---\nglobs: "*.rs"\n---\n${RUST_RULE}`;
    const user = new User(
      new Repository({ ...CODE, 'backend/rates.rs': 'fn a() {}\n', '.claude/rules/rust.md': rule }),
    );
    async function copiesAroundReading(file: string) {
      const read = { tool: 'Read', input: { file_path: user.project.path(file) } };
      const { first, last } = await converse(claude, user, claude.args('Say hello'), [read]);
      return [first, last].map((request) => countIn(request, 'Keep the Rust modules flat.'));
    }
    assert.deepEqual(await copiesAroundReading('src/a.ts'), [1, 1]);
    user.mb('clean', '--rules', '--yes');
    assert.deepEqual(await copiesAroundReading('src/a.ts'), [0, 0]);
    assert.deepEqual(await copiesAroundReading('backend/rates.rs'), [0, 1]);
  });
});
