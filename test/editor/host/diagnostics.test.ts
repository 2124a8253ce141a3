import assert from 'node:assert/strict';
import childProcess from 'node:child_process';
import { mock } from 'node:test';
import path from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import * as vscode from 'vscode';
import { Projects } from '../../../src/extension/state/projects';
import { Folder, lines, Repository, source } from '../../support/repository';
import { GitTrace } from '../gitTrace';
import { eventually } from '../polling';
import { ACTIVE, bankIn, CODE, RENAME, TECH, trueProject } from '../projects';
import { untilWatched } from '../standIns/projects/folders';
import {
  diagnostics,
  expectDiagnostics,
  extension,
  fileRow,
  labels,
  openFolders,
  resetWindow,
  rows,
  settled,
  type,
  uriOf,
} from './window';

/** Has the sidebar gather what it asks git for. */
const drawDetails = async () =>
  assert.ok(labels(await rows(await fileRow('True'))).includes('Not yet recorded'));

describe('diagnostics', () => {
  afterEach(resetWindow);

  it('mark the exact words in a closed file, with the commit', async () => {
    const project = trueProject();
    const commit = project.commit(RENAME);
    await openFolders(project.root);
    const [found] = await expectDiagnostics(project, TECH, 'stale-path', 1);
    assert.equal(found.severity, vscode.DiagnosticSeverity.Warning);
    assert.match(found.message, new RegExp(`src/auth/gate\\.ts.*${commit.slice(0, 7)}`));
    const document = await vscode.workspace.openTextDocument(uriOf(project, TECH));
    assert.equal(document.getText(found.range), 'src/guard.ts');
  });

  it('list other lines with the same cause as related', async () => {
    const tree = lines(
      '# Tech',
      '',
      '```',
      'src/',
      '├── old/',
      '│   ├── a.ts',
      '│   └── b.ts',
      '└── timer.ts',
      '```',
    );
    const project = trueProject(
      { [TECH]: tree, 'src/old/a.ts': source('a'), 'src/old/b.ts': source('b') },
      { 'src/old': null },
    );
    await openFolders(project.root);
    const [found] = await expectDiagnostics(project, TECH, 'stale-path', 1);
    assert.deepEqual(
      found.relatedInformation?.map(({ location }) => location.range.start.line),
      [5, 6],
    );
  });

  it('follow typing, and go when the text is discarded', async () => {
    const project = trueProject(RENAME);
    await openFolders(project.root);
    await type(project, ACTIVE, '\nThe check lives in `src/guard.ts`.\n');
    await expectDiagnostics(project, ACTIVE, 'stale-path', 1);
    assert.doesNotMatch(project.read(ACTIVE), /guard/);
    await vscode.commands.executeCommand('workbench.action.revertAndCloseActiveEditor');
    await expectDiagnostics(project, ACTIVE, 'stale-path', 0);
  });

  it('start no git process for a keystroke', async () => {
    const project = trueProject(RENAME);
    await openFolders(project.root);
    await type(project, TECH, '\n', 0);
    await settled();
    await drawDetails();
    const trace = new GitTrace();
    try {
      await type(project, TECH, '\n', 0);
      await eventually(() => assert.equal(diagnostics(project, TECH, 'stale-path')[0].range.start.line, 6));
      await drawDetails();
      assert.deepEqual(trace.ourCalls(), []);
      await vscode.commands.executeCommand('memoryBank.refresh');
      assert.notDeepEqual(trace.ourCalls(), []);
    } finally {
      trace.stop();
    }
  });

  it('come for a name that was just typed, while the others stay', async () => {
    const project = trueProject(RENAME);
    project.commit({ 'src/timer.ts': `${source('timer')}export function startHeating() {}\n` });
    project.write({ 'src/timer.ts': source('timer') });
    await openFolders(project.root);
    await expectDiagnostics(project, TECH, 'stale-path', 1);
    const counts = new Set<number>();
    const listener = vscode.languages.onDidChangeDiagnostics(() =>
      counts.add(diagnostics(project, TECH, 'stale-path').length),
    );
    try {
      await type(project, TECH, '- `startHeating()` heats.\n', 5);
      await expectDiagnostics(project, TECH, 'stale-symbol', 1);
      assert.deepEqual([...counts], [1]);
    } finally {
      listener.dispose();
    }
  });

  it('follow checkouts', async () => {
    const project = trueProject();
    project.git('switch', '-qc', 'moved');
    project.commit(RENAME);
    await openFolders(project.root);
    await expectDiagnostics(project, TECH, 'stale-path', 1);
    project.git('switch', '-q', 'main');
    await expectDiagnostics(project, TECH, 'stale-path', 0);
  });

  it('report a bank as behind once the code has moved on', async () => {
    const project = trueProject();
    await openFolders(project.root);
    assert.deepEqual(diagnostics(project, ACTIVE, 'behind-code'), []);
    for (let step = 0; step < 12; step++) project.commit({ [`src/step${step}.ts`]: source(`step${step}`) });
    await expectDiagnostics(project, ACTIVE, 'behind-code', 1);
  });

  it('report a missing file and an overdue review', async () => {
    const project = new Repository();
    const overdue = lines('---', 'staleness-threshold: 7d', 'last-reviewed: 2020-01-01', '---', '# Active');
    project.commit({ ...CODE, ...bankIn('memory-bank'), [ACTIVE]: overdue }, 'Start', '2020-01-01');
    project.write({ 'memory-bank/progress.md': null });
    await openFolders(project.root);
    await expectDiagnostics(project, ACTIVE, 'review-overdue', 1);
    const all = vscode.languages.getDiagnostics().flatMap(([, found]) => found);
    assert.match(all.find(({ code }) => code === 'missing-file')?.message ?? '', /progress\.md/);
  });

  it('go with their folder', async () => {
    const project = trueProject(RENAME);
    await openFolders(project.root);
    await expectDiagnostics(project, TECH, 'stale-path', 1);
    await openFolders();
    await expectDiagnostics(project, TECH, 'stale-path', 0);
  });
});

describe('a commit that changes no file on disk is noticed', () => {
  afterEach(resetWindow);
  const REVIEWED = '# Tech\n\nRuns on batteries.\n';

  async function expectNoticed(root: string, repository: Repository) {
    const git = (...args: string[]) => repository.git('-C', root, ...args);
    await openFolders(root);
    const gitDir = git('rev-parse', '--absolute-git-dir');
    await untilWatched(path.join(gitDir, 'probe'), new vscode.RelativePattern(gitDir, 'probe'));
    await settled();
    assert.match(String((await fileRow('techContext.md')).description), /edited/);
    git('commit', '-qam', 'Review');
    await eventually(async () =>
      assert.match(String((await fileRow('techContext.md')).description), /today/),
    );
  }

  it('in the folder itself', async () => {
    const project = trueProject().write({ [TECH]: REVIEWED });
    await expectNoticed(project.root, project);
  });

  it('in a repository above the folder', async () => {
    const project = new Repository(bankIn('app/memory-bank')).write({ [`app/${TECH}`]: REVIEWED });
    await expectNoticed(project.path('app'), project);
  });

  it('in a linked worktree', async () => {
    const project = trueProject();
    const linked = new Folder();
    project.git('worktree', 'add', '-q', linked.root);
    await expectNoticed(linked.write({ [TECH]: REVIEWED }).root, project);
  });
});

describe('background work', () => {
  afterEach(resetWindow);

  async function checksDuring(action: () => Promise<void>) {
    let checks = 0;
    const counting = (await extension()).projects.onDidChange(() => checks++);
    await action();
    await settled();
    counting.dispose();
    return checks;
  }

  /** Ends once the editor has reported the file. */
  async function written(project: Folder, file: string) {
    const watcher = vscode.workspace.createFileSystemWatcher(`**/${file}`);
    const reported = new Promise((resolve) => [watcher.onDidCreate(resolve), watcher.onDidChange(resolve)]);
    project.write({ [file]: '.' });
    await reported;
    watcher.dispose();
  }

  it('is none for node_modules and for writes to an ignored log', async () => {
    const project = trueProject({ '.gitignore': '*.log\n' }).write({ 'server.log': '' });
    await openFolders(project.root);
    const checks = await checksDuring(async () => {
      await written(project, 'node_modules/left-pad.md');
      await written(project, 'server.log');
    });
    assert.equal(checks, 0);
  });

  it('is none for code in a project without a bank', async () => {
    const project = new Repository(CODE);
    await openFolders(project.root);
    assert.equal(await checksDuring(() => written(project, 'src/new.ts')), 0);
  });

  it('starts only after activation has returned', async () => {
    await openFolders(trueProject().root);
    const start = mock.method(childProcess, 'execFile');
    // It is the one part that activation sets to work.
    const projects = new Projects();
    try {
      for (let turn = 0; turn < 1000; turn++) await Promise.resolve();
      assert.equal(start.mock.callCount(), 0);
      await Promise.all(projects.all.map((project) => project.settled()));
      assert.ok(start.mock.callCount() > 0);
    } finally {
      projects.dispose();
      start.mock.restore();
    }
  });

  it('is none in an idle window', async () => {
    await openFolders(trueProject(RENAME).root);
    await drawDetails();
    // Late events from making the project may still come, so one quiet spell is waited for.
    await eventually(async () => {
      const trace = new GitTrace();
      const checks = await checksDuring(() => pause(3000)).finally(() => trace.stop());
      assert.deepEqual([checks, trace.ourCalls()], [0, []]);
    });
  });

  it('does not grow with the size of a burst', async () => {
    const project = trueProject();
    await openFolders(project.root);
    const checks = await checksDuring(async () => {
      for (let file = 0; file < 5000; file++) project.write({ [`src/burst${file}.ts`]: '' });
      await written(project, 'src/last.ts');
    });
    // A loaded machine can deliver the burst in a few parts.
    assert.ok(checks >= 1 && checks <= 4, `${checks} checks`);
  });
});
