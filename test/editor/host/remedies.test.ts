import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { CONTRACT_FILE } from '../../../src/core/agents/contract/contract';
import { remedy } from '../../../src/core/base/message';
import type { Job, Remedy } from '../../../src/core/base/remedy';
import { BUTTONS, buttonsFor } from '../../../src/extension/ui/remedies';
import { TECH, trueProject } from '../projects';
import { openFolders, resetWindow } from './window';

const buttonOf = (job: Job, on: Partial<Remedy> = {}) => buttonsFor(remedy({ job, advice: '', ...on }))[0];

async function press(job: Job, details?: Partial<Remedy>) {
  const { command, on } = buttonOf(job, details);
  await vscode.commands.executeCommand(command, on);
}

describe('the buttons of remedies', () => {
  afterEach(resetWindow);

  it('each have a command', async () => {
    await openFolders(trueProject().root);
    const known = await vscode.commands.getCommands();
    const commands = (Object.keys(BUTTONS) as Job[]).map((job) => buttonOf(job).command);
    assert.deepEqual(
      commands.filter((command) => !known.includes(command)),
      [],
    );
  });

  it('install the add-on that they name, with no question', async () => {
    const project = trueProject();
    await openFolders(project.root);
    await press('addPack', { pack: 'standards' });
    assert.match(project.git('status', '--porcelain'), /standards\//);
  });

  it('add front matter, and write no rule', async () => {
    const project = trueProject();
    await openFolders(project.root);
    await press('addFrontMatter');
    assert.match(project.read(TECH), /^---\n[^]*authority:/);
    assert.doesNotMatch(project.git('status', '--porcelain'), /rules|AGENTS|CLAUDE/);
  });

  it('close a contract that has expired', async () => {
    const contract = {
      task: 'Descale',
      status: 'active',
      expires_at: '2020-01-01T00:00:00Z',
      scope: [{ file: 'src/' }],
    };
    const project = trueProject({ [CONTRACT_FILE]: JSON.stringify(contract) });
    await openFolders(project.root);
    await press('endContract');
    assert.equal(JSON.parse(project.read(CONTRACT_FILE)).status, 'complete');
  });
});
