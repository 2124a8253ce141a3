import assert from 'node:assert/strict';
import fs from 'node:fs';
import * as vscode from 'vscode';
import { source } from '../../support/repository';
import { markedPages } from '../../support/reviews';
import { eventually } from '../polling';
import { ACTIVE, logOf, PROGRESS, RENAME, TECH, trueProject } from '../projects';
import {
  ACCEPT,
  answering,
  chooseRoute,
  click,
  DISMISS,
  expectDiagnostics,
  fileRow,
  labels,
  openFolders,
  quickFix,
  resetWindow,
  rows,
  shownDiff,
  uriOf,
  withPreview,
} from './window';

const run = vscode.commands.executeCommand;

/** The `info` is the notice about a bank that is not in the window's first folder. */
const kindsOfRows = async () => (await rows()).map(({ row }) => row.contextValue ?? row.key ?? row.icon);

describe('the outcome of a hand-off', () => {
  beforeEach(() => chooseRoute('clipboard'));
  afterEach(resetWindow);

  it("shows what the agent resolved, left and added, and none of the user's fixes", async () => {
    const project = trueProject(
      { 'src/old.ts': source('old') },
      { 'src/old.ts': null, 'src/timer.ts': null },
    );
    project.write({ [ACTIVE]: '# Active\n\nThe check is in `src/guard.ts`.\n' }).commit(RENAME);
    await openFolders(project.root);
    await click(await quickFix(project, TECH, /^Ask Agent to Fix/, 5));
    await click(await quickFix(project, TECH, /src\/auth\/gate\.ts/, 4));

    const before = project.read(TECH);
    const after = before.replace('src/timer.ts', 'src/old.ts');
    project.write({ [TECH]: after });
    const parts = await eventually(async () => {
      const outcome = (await rows())[1];
      assert.equal(outcome?.label, "Your agent's changes");
      return rows(outcome);
    });
    assert.deepEqual(labels(parts).slice(0, 4), ['Resolved', 'Remaining', 'New', 'Show Diff']);
    const listed = await Promise.all(
      parts.slice(0, 3).map(async (part) => labels(await rows(part)).join('\n')),
    );
    assert.match(listed[0], /^src\/timer\.ts[^\n]*$/);
    assert.match(listed[1], /src\/guard\.ts/);
    assert.match(listed[2], /^src\/old\.ts/);
    await click(parts[3]);
    assert.deepEqual(await shownDiff(), [before, after]);

    await run('memoryBank.dismissOutcome', (await rows())[1]);
    assert.deepEqual(await kindsOfRows(), ['headline', 'info', 'bank']);
  });
});

describe('Mark as Reviewed', () => {
  afterEach(resetWindow);

  it('clears the age warning from a quick fix, a row and the palette', async () => {
    const steps = Array.from({ length: 12 }, (_, step) => ({
      [`src/step${step}.ts`]: source(`step${step}`),
    }));
    const project = trueProject(...steps);
    await openFolders(project.root);
    await click(await quickFix(project, ACTIVE, /^Mark as Reviewed/, 0));
    await expectDiagnostics(project, ACTIVE, 'behind-code', 0);
    await expectDiagnostics(project, PROGRESS, 'behind-code', 1);

    await run('memoryBank.markReviewed', await fileRow('progress.md'));
    await expectDiagnostics(project, PROGRESS, 'behind-code', 0);

    await vscode.window.showTextDocument(uriOf(project, TECH));
    await answering(ACCEPT, run('memoryBank.markReviewed'));
    assert.deepEqual(markedPages(project), [ACTIVE, PROGRESS, TECH]);
  });
});

describe('Compact Memory Bank', () => {
  beforeEach(() => chooseRoute('clipboard'));
  afterEach(resetWindow);

  const overgrown = () => trueProject({ [PROGRESS]: logOf(120), '.memorybank.json': '{ "budget": 1500 }' });

  it('archives after its preview until the bank fits, which is no loss', async () => {
    const project = overgrown();
    await openFolders(project.root);
    const action = await quickFix(project, PROGRESS, /^Compact/, 0);
    await withPreview(click(action), ACCEPT, () => assert.ok(!project.has('memory-bank/archive')));
    await expectDiagnostics(project, PROGRESS, 'oversized', 0);
    const archive = fs.readdirSync(project.path('memory-bank/archive'));
    assert.match(archive.map((name) => project.read(`memory-bank/archive/${name}`)).join(), /kettle 0 /);
    assert.deepEqual(await kindsOfRows(), ['headline', 'info', 'bank']);
  });

  it('writes nothing when it is dismissed', async () => {
    const project = overgrown();
    await openFolders(project.root);
    await withPreview(run('memoryBank.compact'), DISMISS);
    assert.equal(project.git('status', '--porcelain'), '');
  });

  it('has the agent condense an oversized bank', async () => {
    const project = overgrown();
    await openFolders(project.root);
    await click(await quickFix(project, PROGRESS, /^Ask Agent to Fix/, 0));
    assert.match(await vscode.env.clipboard.readText(), /Tokens by file[^]*progress\.md/);
  });
});
