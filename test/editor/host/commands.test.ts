import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { RELEASED_COMMANDS } from '../../support/releasedCommands';
import { eventually } from '../polling';
import { RENAME, TECH, trueProject } from '../projects';
import {
  ACCEPT,
  answering,
  chooseRoute,
  DISMISS,
  extension,
  openFolders,
  resetWindow,
  tabs,
  uriOf,
  withPreview,
} from './window';

const run = vscode.commands.executeCommand;

describe('commands', () => {
  beforeEach(() => chooseRoute('clipboard'));
  afterEach(resetWindow);

  it('are all registered, the released ones included', async () => {
    await extension();
    const { contributes } = vscode.extensions.getExtension(
      'memory-bank-keeper.memory-bank-keeper',
    )!.packageJSON;
    const registered = await vscode.commands.getCommands();
    const ids: string[] = contributes.commands.map(({ command }: { command: string }) => command);
    assert.deepEqual(
      [...ids, ...RELEASED_COMMANDS].filter((id) => !registered.includes(id)),
      [],
    );
  });

  it('Update applies the previewed fixes, and Undo takes them back', async () => {
    const project = trueProject(RENAME);
    const before = project.read(TECH);
    await openFolders(project.root);
    await withPreview(run('memoryBank.update'), ACCEPT, () => assert.equal(project.read(TECH), before));
    assert.equal(project.read(TECH), before.replace('src/guard.ts', 'src/auth/gate.ts'));
    await eventually(() => assert.deepEqual(tabs(), []));

    await withPreview(run('memoryBank.undo'), ACCEPT);
    assert.equal(project.read(TECH), before);
  });

  it('Update writes nothing when it is dismissed', async () => {
    const project = trueProject(RENAME);
    await openFolders(project.root);
    await withPreview(run('memoryBank.update'), DISMISS);
    assert.equal(project.git('status', '--porcelain'), '');
  });

  it('Update keeps what an agent wrote while the preview was open', async () => {
    const project = trueProject(RENAME);
    const newer = `${project.read(TECH)}\nThe agent wrote this.\n`;
    await openFolders(project.root);
    await withPreview(run('memoryBank.update'), ACCEPT, () => project.write({ [TECH]: newer }));
    assert.equal(project.read(TECH), newer);
  });

  it('suggest the folder of the active file when there are several', async () => {
    const [other, active] = [trueProject(), trueProject()];
    await openFolders(other.root, active.root);
    await vscode.window.showTextDocument(uriOf(active, TECH));
    await answering(ACCEPT, run('memoryBank.writeRules'));
    assert.deepEqual([other.has('.clinerules'), active.has('.clinerules')], [false, true]);
  });
});
