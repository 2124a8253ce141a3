import assert from 'node:assert/strict';
import fs from 'node:fs';
import { findBanks } from '../../../src/core/bank/discovery';
import { Project } from '../../../src/core/project/project';
import { findProjectRoot, openProject } from '../../../src/node/project';
import { Folder, Repository, type FileSet } from '../../support/repository';

const pages = (dir: string, ...names: string[]): FileSet =>
  Object.fromEntries(names.map((name) => [`${dir}/${name}.md`, '# Page\n']));
const SIX = ['progress', 'activeContext', 'techContext', 'systemPatterns', 'productContext', 'projectbrief'];
const banksIn = (folder: Folder) => findBanks(openProject(folder.root));
const dirsIn = async (folder: Folder) => (await banksIn(folder)).map(({ dir }) => dir);

describe('finding banks', () => {
  it('takes no templates of workflows, commands or skills for a bank', async () => {
    const dirs = [
      '.clinerules/workflows',
      '.agents/skills/notes/memory-bank',
      'workflows/memory-bank',
      'packages/workflows/memory-bank',
    ];
    const pages = dirs.flatMap((dir) => SIX.map((name) => [`${dir}/${name}.md`, '# Page\n'] as const));
    const code = { 'packages/workflows/run.ts': 'run();\n', '.agents/skills/notes/copy.sh': 'true\n' };
    assert.deepEqual(await dirsIn(new Folder({ ...Object.fromEntries(pages), ...code })), [
      'packages/workflows/memory-bank',
    ]);
  });

  for (const [kind, make] of [
    ['with git', (files: FileSet) => new Repository(files)],
    ['without git', (files: FileSet) => new Folder(files)],
  ] as const) {
    it(`finds every usual folder, and any folder with core files, ${kind}`, async () => {
      const dirs = [
        'memory-bank',
        '.clinerules/memory-bank',
        '.github/memory-bank',
        '.memory-bank',
        'cline_docs',
        'docs/memory-bank',
        'memory_bank',
        'context',
        'packages/api/memory-bank',
      ];
      const banks = await banksIn(
        make(Object.assign({}, ...dirs.map((dir) => pages(dir, 'activeContext', 'tech_context')))),
      );
      assert.deepEqual(
        banks.map(({ dir }) => dir),
        dirs,
      );
      assert.deepEqual(
        banks.map(({ home }) => home),
        [...dirs.slice(1).map(() => ''), 'packages/api'],
      );
    });

    it(`finds ignored banks and files, ${kind}`, async () => {
      const folder = make({
        '.gitignore': '.cursor/\napi/memory-bank/\nactiveContext.md\n',
        ...pages('.cursor/rules/memory-bank', ...SIX),
        ...pages('api/memory-bank', ...SIX),
        ...pages('memory-bank', ...SIX),
      });
      assert.deepEqual(
        (await banksIn(folder)).map(({ dir, files }) => [dir, files.length]),
        [
          ['memory-bank', 6],
          ['.cursor/rules/memory-bank', 6],
          ['api/memory-bank', 6],
        ],
      );
    });

    it(`never enters node_modules, ${kind}`, async () => {
      const { workspace } = openProject(
        make(pages('memory-bank', ...SIX)).write(pages('node_modules/kit/memory-bank', ...SIX)).root,
      );
      const listed: string[] = [];
      const list = (folder: string) => (listed.push(folder), workspace.files.list(folder));
      const files = {
        list,
        read: workspace.files.read.bind(workspace.files),
        kindOf: workspace.files.kindOf.bind(workspace.files),
      };
      assert.deepEqual(
        (await findBanks(new Project({ ...workspace, files }))).map(({ dir }) => dir),
        ['memory-bank'],
      );
      assert.deepEqual(
        listed.filter((folder) => folder.includes('node_modules')),
        [],
      );
    });
  }

  it('passes over templates, copies and a lone progress.md', async () => {
    const folder = new Folder({
      ...pages('templates/memory-bank', ...SIX),
      ...pages('memory-bank-backup', ...SIX),
      ...pages('docs/old', ...SIX),
      ...pages('docs', 'progress', 'architecture'),
      ...pages('test-runner/memory-bank', ...SIX),
    });
    assert.deepEqual(await dirsIn(folder), ['test-runner/memory-bank']);
  });

  it('orders files by the hierarchy, then the rest, and tells records from references', async () => {
    const [bank, ...others] = await banksIn(
      new Folder({
        ...pages('memory-bank', ...SIX, 'architecture', 'auth-plan', 'misc'),
        ...pages('memory-bank/old', 'activeContext', 'techContext'),
      }),
    );
    assert.deepEqual(others, []);
    assert.deepEqual(
      bank.files.map(({ role }) => role),
      [
        'brief',
        'product',
        'patterns',
        'tech',
        'active',
        'progress',
        'reference',
        'record',
        'record',
        'record',
        'record',
      ],
    );
  });

  it('takes only the core files of a folder that holds other things too', async () => {
    const [bank] = await banksIn(new Folder(pages('docs', 'active-context', 'tech-context', 'install')));
    assert.equal(bank.files.length, 2);
  });

  it('knows the layouts that lack files by design', async () => {
    const folder = new Folder({
      ...pages('a/.kilocode/rules/memory-bank', 'brief', 'product', 'context', 'architecture', 'tech'),
      ...pages('b/memory-bank', 'productContext', 'activeContext', 'progress', 'decisionLog'),
      ...pages('c/memory-bank', ...SIX.filter((name) => name !== 'productContext')),
      'c/memory-bank/projectbrief.md': '---\nauthority: immutable\n---\n',
      ...pages('d/memory-bank', 'MEMORY'),
    });
    assert.deepEqual(
      (await banksIn(folder)).map(({ layout, missing }) => [layout, missing]),
      [
        ['kilo', []],
        ['roo', []],
        ['pmb', []],
        ['indexed', []],
      ],
    );
  });

  it('follows the configuration', async () => {
    const folder = new Folder({
      '.memorybank.json': '{ "folder": "brain\\\\", /* theirs */ "exclude": ["vendor"], }',
      ...pages('brain', 'progress'),
      ...pages('memory-bank', ...SIX),
      ...pages('vendor/x/memory-bank', ...SIX),
    });
    assert.deepEqual(await dirsIn(folder), ['brain', 'memory-bank']);
  });

  it('follows no link that leaves the project', async () => {
    const outside = new Folder(pages('memory-bank', ...SIX));
    const repository = new Repository({ 'a.txt': '' });
    fs.symlinkSync(outside.path('memory-bank'), repository.path('memory-bank'), 'junction');
    assert.deepEqual(await dirsIn(repository), []);
  });
});

describe('finding the project', () => {
  it('goes up to the repository, or to the bank where there is none', async () => {
    for (const folder of [
      new Repository({ 'a/b/c.txt': '' }),
      new Folder({ 'a/b/c.txt': '', ...pages('memory-bank', ...SIX) }),
    ]) {
      assert.equal(findProjectRoot(folder.path('a/b')), folder.root);
    }
  });

  it('refuses what is no folder', async () => {
    assert.throws(() => findProjectRoot(new Folder().path('nowhere')), /is not a folder/);
  });
});
