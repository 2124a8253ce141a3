import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { BILLING, overgrownProject, splitProject } from '../overgrown';
import { eventually } from '../polling';
import {
  chooseRoute,
  expectDiagnostics,
  fileRow,
  openFolders,
  resetWindow,
  rows,
  tabs,
  uriOf,
} from './window';

const run = vscode.commands.executeCommand;

describe('a split bank', () => {
  beforeEach(() => chooseRoute('clipboard'));
  afterEach(resetWindow);

  it('has Problems, hovers and Verify in its topics', async () => {
    const project = await splitProject();
    await openFolders(project.root);

    const [{ range }] = await expectDiagnostics(project, BILLING, 'stale-path', 1);
    const topic = await vscode.workspace.openTextDocument(uriOf(project, BILLING));
    const hovers = await run<vscode.Hover[]>('vscode.executeHoverProvider', topic.uri, range.start);
    const said = hovers.flatMap(({ contents }) => contents as vscode.MarkdownString[]);
    assert.match(said.map(({ value }) => value.replaceAll('\\', '')).join(), /It is now src\/auth\/gate/);

    const [ofTech] = await rows(await fileRow('Topics'));
    await run('memoryBank.verify', (await rows(ofTech))[0]);
    assert.match(await vscode.env.clipboard.readText(), /topics\/billing\.md[^]*Floor 0 pays/);
  });

  it('is not made when the page that asks is closed', async () => {
    const project = overgrownProject();
    await openFolders(project.root);
    const compacting = run('memoryBank.compact');
    await eventually(() => assert.ok(tabs().some(({ label }) => label === 'Split the Memory Bank')));
    await run('workbench.action.closeActiveEditor');
    await compacting;
    assert.equal(project.git('status', '--porcelain'), '');
  });
});
