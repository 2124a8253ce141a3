import assert from 'node:assert/strict';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { READ_STATE } from '../../../src/core/project/openingCalls';
import { nodeGit } from '../../../src/node/git/git';
import { usualStateOf } from '../../../src/node/git/gitState';
import { Folder, Repository } from '../../support/repository';

/** Each gives the folder to ask in, if that is not the repository's root. */
type Layouts = Record<string, (repository: Repository) => string | void>;

function madeBy(repository: Repository, ...args: string[]) {
  const { root } = new Folder();
  repository.git(...args, root);
  return root;
}

const USUAL: Layouts = {
  'a branch': () => undefined,
  'a branch in a folder': (repository) => void repository.git('switch', '-qc', 'fix/v1.2-heat', 'HEAD~'),
  'a detached HEAD': (repository) => void repository.git('switch', '-q', '--detach', 'HEAD~'),
  'a packed branch that has moved on': (repository) => {
    repository.git('pack-refs', '--all');
    repository.commit();
  },
  'a second work tree': (repository) => {
    const root = madeBy(repository, 'worktree', 'add', '-qb', 'second');
    repository.commit();
    return root;
  },
};

const OTHER: Layouts = {
  'a packed branch': (repository) => void repository.git('pack-refs', '--all'),
  'a branch with no commit': (repository) => void repository.git('switch', '-q', '--orphan', 'fresh'),
  'a branch named in Japanese': (repository) => void repository.git('switch', '-qc', '修正'),
  'a branch that stands for another': (repository) => {
    repository.git('symbolic-ref', 'refs/heads/alias', 'refs/heads/main');
    repository.write({ '.git/HEAD': 'ref: refs/heads/alias\n' });
  },
  'a shallow clone': (repository) =>
    madeBy(repository, 'clone', '-q', '--depth=1', pathToFileURL(repository.root).href),
  'a subfolder': (repository) => repository.path('src'),
  'no repository': () => new Folder().root,
};

describe("a repository's state, read without git", () => {
  for (const [name, layOut] of Object.entries({ ...USUAL, ...OTHER })) {
    it(`is what git says for ${name}`, async () => {
      const repository = new Repository({ 'src/a.ts': 'a' }, { 'src/b.ts': 'b' });
      const root = layOut(repository) ?? repository.root;
      const fromGit = await nodeGit(root).run(...READ_STATE);
      assert.deepEqual(await nodeGit(root, { isOneCheck: true }).run(...READ_STATE), fromGit);
      assert.equal(usualStateOf(root) !== undefined, name in USUAL);
    });
  }

  it('is asked of git when a setting puts the work tree above the git directory', async () => {
    const repository = new Repository({ 'src/a.ts': 'a' });
    repository.git('config', 'core.worktree', path.dirname(repository.root));
    const state = await nodeGit(repository.root, { isOneCheck: true }).run(...READ_STATE);
    assert.equal(state?.toString().split('\n')[1], `${path.basename(repository.root)}/`);
  });
});
