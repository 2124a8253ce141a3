import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { Folder, lines, Repository, source } from '../../support/repository';
import { eventually } from '../polling';
import { bankIn, CODE, CORE_FILES, RENAME, TECH, trueProject } from '../projects';
import {
  bankRows,
  click,
  diagnostics,
  fileRow,
  fileRows,
  labels,
  openFolders,
  resetWindow,
  rows,
} from './window';

describe('the sidebar', () => {
  afterEach(resetWindow);

  it('lists the six files in their order, then the rest', async () => {
    await openFolders(trueProject({ 'memory-bank/api/auth.md': '# Auth\n' }).root);
    assert.deepEqual(labels(await fileRows()), [...CORE_FILES, 'api/auth.md']);
  });

  it('folds many pages into their folders', async () => {
    const pages = ['notes.md', ...[1, 2, 3, 4, 5].map((task) => `tasks/${task}.md`)];
    await openFolders(
      trueProject(Object.fromEntries(pages.map((page) => [`memory-bank/${page}`, '# Page\n']))).root,
    );
    assert.deepEqual(labels(await fileRows()), CORE_FILES);
    const inside = await rows(await fileRow('Other pages'));
    assert.deepEqual([labels(inside), (await rows(inside[0])).length], [['tasks', 'notes.md'], 5]);
  });

  it('opens a file to its sections, and goes to the line of one', async () => {
    await openFolders(trueProject().root);
    const [layout] = await rows(await fileRow('techContext.md'));
    const [details] = await rows(layout);
    assert.deepEqual([layout.label, details.label], ['Layout', 'Details']);
    await click(details);
    await eventually(() => {
      const editor = vscode.window.activeTextEditor;
      assert.equal(editor?.document.lineAt(editor.selection.active).text, '### Details');
    });
  });

  it('shows problems, the age from git and tokens', async () => {
    const project = new Repository();
    const threeWeeksAgo = new Date(Date.now() - 24 * 86_400_000).toISOString().slice(0, 10);
    project.commit({ ...CODE, ...bankIn('memory-bank') }, 'Start', threeWeeksAgo);
    project.commit(RENAME);
    await openFolders(project.root);
    const row = await fileRow('techContext.md');
    assert.match(String(row.description), /^3w · \d+ tok$/);
    assert.match(String(row.tooltip), /1 problem · \d+ tokens\nLast reviewed on .*\n• src\/guard\.ts/);
  });

  it('offers a missing file in its place, and creates only that', async () => {
    const project = trueProject({ 'memory-bank/systemPatterns.md': null, 'memory-bank/progress.md': null });
    await openFolders(project.root);
    assert.deepEqual(labels(await fileRows()), CORE_FILES);
    await click(await fileRow('systemPatterns.md'));
    assert.equal(project.git('status', '--porcelain'), '?? memory-bank/systemPatterns.md');
    assert.equal((await fileRow('systemPatterns.md')).contextValue, 'file');
  });

  it('follows a bank that is written, edited and removed outside the editor, with no git', async () => {
    const folder = new Folder(CODE);
    await openFolders(folder.root);
    assert.deepEqual(await rows(), []);
    folder.write(bankIn('memory-bank'));
    await eventually(async () => assert.deepEqual(labels(await fileRows()), CORE_FILES));
    folder.write({ [TECH]: lines('# Tech', '', '## From the agent') });
    await eventually(async () =>
      assert.deepEqual(labels(await rows(await fileRow('techContext.md'))), ['From the agent']),
    );
    folder.write({ 'memory-bank': null });
    await eventually(async () => assert.deepEqual(labels(await rows()), ['Lost text']));
  });

  it('lists what is not yet recorded, and only while there is some', async () => {
    const project = trueProject();
    await openFolders(project.root);
    assert.deepEqual(labels(await bankRows()), [...CORE_FILES, 'Budget', 'Agents']);

    const manifest = JSON.stringify({ name: 'kettle', scripts: { test: 'node --test', brew: 'node brew' } });
    project.commit({ 'package.json': manifest, 'src/tea/pot.ts': source('pot') }, 'Brew the tea');
    project.write({ 'src/tea/cup.ts': source('cup') });
    const section = await eventually(async () => {
      const row = await fileRow('Not yet recorded');
      assert.equal(row.description, '1 commit · 1 uncommitted');
      return row;
    });
    const entries = await rows(section);
    assert.equal(entries[0].label, 'src/tea/');
    assert.deepEqual(labels(await rows(entries[0])), ['cup.ts', 'Brew the tea']);
    assert.match(labels(entries).join('\n'), /script.*brew|brew.*script/i);
    const tech = (await rows(entries.at(-1))).find(({ label }) => label === 'techContext.md');
    assert.match(String(tech?.description), /^1 commit · \d change/);
  });

  it('shows the budget, its largest parts and the growth', async () => {
    const project = new Repository();
    const rules = { 'AGENTS.md': 'Read memory-bank/ first.\n', '.memorybank.json': '{ "budget": 1000 }' };
    project.commit({ ...CODE, ...bankIn('memory-bank'), ...rules }, 'Start', '2020-01-01');
    project.write({ 'memory-bank/progress.md': `# Progress\n\n${'The kettle boils. '.repeat(400)}\n` });
    await openFolders(project.root);
    const budget = await fileRow('Over budget');
    assert.match(String(budget.description), /^[\d.]+K of 1K tok/);
    const [growth, largest, ...others] = labels(await rows(budget));
    assert.match(growth, /^\+[\d.]+K tok in 30 days$/);
    assert.equal(largest, 'progress.md');
    assert.ok(others.includes('AGENTS.md'));
  });

  it('tells the banks of packages and of other folders apart', async () => {
    const monorepo = trueProject({
      'packages/api/package.json': '{}',
      ...bankIn('packages/api/memory-bank'),
    });
    const other = trueProject();
    await openFolders(monorepo.root, other.root);
    const [, first, second] = vscode.workspace.workspaceFolders!.map(({ name }) => name);
    assert.deepEqual(labels(await rows()), [first, `${first}/packages/api`, second]);
  });

  it('shows a bank once when two nested folders hold it', async () => {
    const inner = (files: object) =>
      Object.fromEntries(Object.entries(files).map(([k, v]) => [`app/${k}`, v]));
    const project = new Repository(inner({ ...CODE, ...bankIn('memory-bank') }), inner(RENAME));
    await openFolders(project.root, project.path('app'));
    assert.deepEqual(labels(await rows()), ['app']);
    assert.equal(diagnostics(project, `app/${TECH}`, 'stale-path').length, 1);
  });

  it('says why a project cannot be checked, and recovers', async () => {
    const project = trueProject({ '.memorybank.json': '{ "language": 7 }' });
    await openFolders(project.root);
    const [failure] = await rows();
    assert.match(String(failure.description), /"language" must be/);
    await click(failure);
    await eventually(() => assert.equal(vscode.window.activeTextEditor?.document.languageId, 'jsonc'));
    project.write({ '.memorybank.json': '{}' });
    await eventually(async () => assert.deepEqual(labels(await fileRows()), CORE_FILES));
  });
});
