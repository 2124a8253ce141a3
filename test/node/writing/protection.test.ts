import assert from 'node:assert/strict';
import fs from 'node:fs';
import { withOrigins, type ChangePlan } from '../../../src/core/changes/plan';
import { planInit } from '../../../src/core/setup/init/init';
import { openProject } from '../../../src/node/project';
import { undoLast } from '../../../src/node/writing/undo';
import { applyPlan, vetPlan } from '../../../src/node/writing/writer';
import { mb } from '../../support/cli';
import { Folder, lines, Repository, type FileSet } from '../../support/repository';
import { append, contentsOf, create, fails, itOnPosix, planOf, remove } from '../support/plans';

const [PAGE, PLACE] = ['notes/page.md', 'old/page.md'];

function moveIn(folder: Folder, from = PAGE, to = PLACE): ChangePlan {
  const text = folder.read(from);
  const arrival = folder.has(to) ? append(to, folder.read(to), text) : create(to, text);
  return planOf(...withOrigins([remove(from, text), arrival], [[from, to]]));
}

const repositoryWith = (files: FileSet = {}) => new Repository({ [PAGE]: 'Words.\n', ...files });
const modeOf = (folder: Folder, file: string) => fs.statSync(folder.path(file)).mode & 0o777;

async function assertRefused(folder: Folder, reason: RegExp, plan = moveIn(folder)) {
  const before = contentsOf(folder.root);
  await fails(vetPlan(folder.root, plan), reason);
  await fails(applyPlan(folder.root, plan), reason);
  assert.deepEqual(contentsOf(folder.root), before);
}

async function assertMoved(folder: Folder) {
  await applyPlan(folder.root, moveIn(folder));
  assert.match(folder.read(PLACE), /Words\./);
}

describe('moved text', () => {
  it('stays ignored, whichever file holds the rule', async () => {
    await assertRefused(
      repositoryWith({ '.gitignore': '#\nnotes/\n' }),
      /\(\.gitignore:2: notes\/\).*committed/,
    );
    const page = { [PAGE]: 'Words.\n' };
    await assertRefused(
      new Repository().write({ ...page, '.git/info/exclude': 'notes\n' }),
      /info\/exclude:1/,
    );
    const global = new Repository().write(page);
    global.git('config', 'core.excludesFile', new Folder({ mine: 'notes\n' }).path('mine'));
    await assertRefused(global, /mine:1: notes/);
    await assertRefused(new Folder({ ...page, '.gitignore': 'notes/\n' }), /could be committed/);
    await assertMoved(repositoryWith({ '.gitignore': 'page.md\n' }));
  });

  it('stays in the repository', async () => {
    await assertRefused(repositoryWith({ '.gitignore': 'old/\n' }), /\(\.gitignore:1: old\/\).*drop out/);
    await assertMoved(repositoryWith({ '.gitignore': '*.md\n!page.md\n' }));
  });

  it('counts a file that was added by force as shared', async () => {
    const forced = (file: string) => {
      const repository = repositoryWith({ '.gitignore': '*.md\n', [file]: 'Words.\n' });
      repository.git('add', '--force', file);
      return repository;
    };
    await assertRefused(forced(PAGE), /drop out/);
    await assertRefused(forced(PLACE), /could be committed/);
  });

  for (const mark of ['--skip-worktree', '--assume-unchanged'])
    it(`counts a file with ${mark} as private`, async () => {
      const marked = (file: string) => {
        const repository = repositoryWith({ [PLACE]: '' });
        repository.git('update-index', mark, file);
        return repository;
      };
      await assertRefused(marked(PAGE), /passes over.*could be committed/);
      await assertRefused(marked(PLACE), /passes over.*drop out/);
    });

  it('stays behind its filter, which is not run to find out', async () => {
    const filtered = (attributes: string) => {
      const repository = repositoryWith({ '.gitattributes': attributes });
      repository.git('config', 'filter.crypt.clean', 'echo >ran');
      return repository;
    };
    await assertRefused(filtered('notes/* filter=crypt\n'), /filter "crypt".*\.gitattributes/);
    await assertRefused(filtered('notes/* filter=crypt\nold/* filter=other\n'), /filter "crypt"/);
    await assertMoved(filtered('*.md filter=crypt\n'));
    await assertMoved(
      new Repository().write({ [PAGE]: 'Words.\n', '.gitattributes': 'notes/* filter=lfs\n' }),
    );
  });

  it('is judged by the repository that holds it', async () => {
    const nested = repositoryWith().write({ 'old/.keep': '' });
    nested.git('init', '-q', 'old');
    await assertRefused(nested, /different repositories/);
    const inner = new Repository({ '.gitignore': 'own/\n' }).write({
      'own/a.md': 'A',
      'own/.gitignore': 'b.md',
    });
    inner.git('init', '-q', 'own');
    await assertRefused(inner, /drop out/, moveIn(inner, 'own/a.md', 'own/b.md'));
  });

  it('stays where it is while git cannot answer', async () => {
    await assertRefused(repositoryWith().write({ '.git/index': 'damaged' }), /"git status"/);
  });

  itOnPosix('is judged by where a link leads', async () => {
    const repository = repositoryWith({ '.gitignore': 'local/\n', 'local/.keep': '' });
    fs.symlinkSync('local', repository.path('old'));
    await assertRefused(repository, /Git ignores local\/page\.md/);
  });

  itOnPosix('gives a new file the permissions of its page and of its folder, also through undo', async () => {
    for (const [closed, mode] of [
      [PAGE, 0o600],
      ['notes', 0o700],
    ] as const) {
      const repository = repositoryWith();
      fs.chmodSync(repository.path(closed), mode);
      await assertMoved(repository);
      assert.equal(modeOf(repository, PLACE), 0o600);
      await undoLast(repository.root);
      assert.equal(modeOf(repository, closed), mode);
    }
  });

  itOnPosix('joins no file that more users can read', async () => {
    const withModes = (modes: Record<string, number>) => {
      const repository = repositoryWith({ [PLACE]: 'Earlier.\n' });
      for (const [file, mode] of Object.entries({ [PAGE]: 0o644, [PLACE]: 0o644, ...modes }))
        fs.chmodSync(repository.path(file), mode);
      return repository;
    };
    await assertRefused(withModes({ [PAGE]: 0o600 }), /More users can read old\/page\.md/);
    await assertRefused(withModes({ [PAGE]: 0o600, [PLACE]: 0o640 }), /More users/);
    await assertRefused(withModes({ notes: 0o700 }), /More users/);
    await assertMoved(withModes({ [PAGE]: 0o600, old: 0o700 }));
    await assertMoved(withModes({ [PLACE]: 0o664 }));
  });

  for (const command of ['clean --budget 1', 'migrate --to indexed'])
    it(`is not promised by "mb ${command} --dry-run" where it would be refused`, async () => {
      const log = [9, 8, 7, 6, 5, 4, 3, 2, 1].map(
        (month) =>
          `- 2025-0${month}-01: Finished piece ${month} of the lending flow, with words enough to move.`,
      );
      const { root } = new Repository({
        'memory-bank/activeContext.md': '# Active\n',
        'memory-bank/progress.md': lines('# Progress', '## Recent Changes', ...log),
        '.gitattributes': 'memory-bank/*.md filter=crypt\n',
      });
      const { status, stdout, stderr } = await mb(root, ...command.split(' '), '--dry-run');
      assert.deepEqual([status, stdout], [1, '']);
      assert.match(stderr, /memory-bank\/progress\.md through the filter "crypt"/);
    });
});

describe('a new bank', () => {
  const FILES = {
    'README.md': '# Kettle\n\nKettle boils the zanzibar blend for the whole office every morning.\n',
    'package.json':
      '{ "name": "k", "description": "It also brews the quokka blend for guests of the office." }',
  };
  const quoted = async (folder: Folder) =>
    [...new Set(JSON.stringify(await planInit(openProject(folder.root))).match(/zanzibar|quokka/g))].join();

  it('quotes no file that git keeps more private', async () => {
    assert.equal(await quoted(new Repository(FILES)), 'zanzibar');
    assert.equal(await quoted(new Repository({ ...FILES, '.gitignore': 'README.md\n' })), 'quokka');
    const attributes = 'README.md filter=crypt\npackage.json filter=crypt\n';
    assert.equal(await quoted(new Repository({ ...FILES, '.gitattributes': attributes })), '');
    assert.equal(await quoted(new Repository({ ...FILES, '.gitignore': '*.md\n' })), 'zanzibar');
  });

  itOnPosix('quotes no file that fewer users can read', async () => {
    const repository = new Repository(FILES);
    fs.chmodSync(repository.path('README.md'), 0o600);
    assert.equal(await quoted(repository), 'quokka');
  });
});
