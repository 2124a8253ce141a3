import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { depot, holds, PORT, record, SERVER, statusOf } from '../../core/verdicts/verified';
import { Folder, lines, Repository } from '../../support/repository';
import { ACTIVE, PROGRESS, TECH } from '../projects';
import {
  ACCEPT,
  answering,
  click,
  DISMISS,
  expectDiagnostics,
  openFolders,
  quickFix,
  resetWindow,
  type,
  uriOf,
  withPreview,
} from './window';

const run = vscode.commands.executeCommand;
const WRONG = { on: '3000', verdict: 'wrong', why: 'It is 8080.', evidence: [PORT] };
const PAGE = lines('# Tech', '', '- The API listens on port 3000.');

describe('verdicts in the editor', () => {
  afterEach(resetWindow);

  it('link to the cited line, and change the wording only after a preview', async () => {
    const project = depot({ [TECH]: PAGE });
    await record(project, { ...WRONG, replacement: 'The API listens on port 8080.' });
    await openFolders(project.root);
    const [{ relatedInformation }] = await expectDiagnostics(project, TECH, 'wrong-statement', 1);
    const [{ location }] = relatedInformation!;
    assert.deepEqual([location.uri.fsPath, location.range.start.line], [project.path(SERVER), 13]);
    const action = await quickFix(project, TECH, /proposed wording/, 2);
    await withPreview(click(action), DISMISS);
    assert.equal(project.read(TECH), PAGE);
    await withPreview(click(action), ACCEPT);
    assert.equal(project.read(TECH), PAGE.replace('3000', '8080'));
  });

  it('let a built step move, and the user overrule the agent', async () => {
    const project = depot({ [TECH]: PAGE, [PROGRESS]: lines('## What Works', '', '- Parcels queue.') });
    await record(project, WRONG, { ...WRONG, on: 'rate limit', verdict: 'done' });
    await openFolders(project.root);
    await withPreview(click(await quickFix(project, ACTIVE, /^Move to "What Works"/, 4)), ACCEPT);
    assert.match(project.read(PROGRESS), /- Parcels queue\.\n- Add a rate limit\n$/);
    await click(await quickFix(project, TECH, /^This is right/, 2));
    await expectDiagnostics(project, TECH, 'wrong-statement', 0);
    assert.equal(await statusOf(project, '3000'), 'verified');
  });

  it('show on hover in unsaved text, and from the file that they cite', async () => {
    const project = depot();
    await record(project, holds('8080', PORT));
    await openFolders(project.root);
    const { uri } = await type(project, TECH, '- It is new.\n', 2);
    const hoverOn = async (line: number) => {
      const [{ contents }] = await run<vscode.Hover[]>(
        'vscode.executeHoverProvider',
        uri,
        new vscode.Position(line, 5),
      );
      return (contents as vscode.MarkdownString[]).map(({ value }) => value).join();
    };
    assert.match(await hoverOn(2), /Not verified yet/);
    assert.match(await hoverOn(3), /Verified[^]*server\.ts#L14\)/);
    await answering(ACCEPT, run('memoryBank.showMentions', uriOf(project, SERVER)));
    assert.equal(vscode.window.activeTextEditor?.selection.active.line, 3);
  });

  it('follow a private recording by another program, and the ignored file that it cites', async () => {
    // Git's folder, which holds such verdicts, then lies outside the workspace.
    const repository = new Repository({ '.gitignore': 'ports.ini\n', [`api/${TECH}`]: PAGE });
    const project = Object.assign(new Folder(), { root: repository.path('api') });
    project.write({ 'ports.ini': 'api_port = 8080\n' });
    await openFolders(project.root);
    const { local } = await record(project, {
      ...WRONG,
      evidence: [{ path: 'ports.ini', quote: 'api_port = 8080' }],
    });
    assert.equal(local, 1);
    await expectDiagnostics(project, TECH, 'wrong-statement', 1);
    project.write({ 'ports.ini': 'api_port = 3000\n' });
    await expectDiagnostics(project, TECH, 'evidence-changed', 1);
    await quickFix(project, TECH, /^Verify this statement again/, 2);
  });
});
