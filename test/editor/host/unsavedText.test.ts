import assert from 'node:assert/strict';
import fs from 'node:fs';
import { setTimeout as pause } from 'node:timers/promises';
import * as vscode from 'vscode';
import { textOfVersion, versionsOf } from '../../../src/node/losses/keptVersions';
import type { Folder } from '../../support/repository';
import { eventually } from '../polling';
import { logOf, PROGRESS, trueProject } from '../projects';
import {
  ACCEPT,
  answering,
  click,
  fileRow,
  openFolders,
  quickFix,
  resetWindow,
  shownDiff,
  type,
  withPreview,
} from './window';

const run = vscode.commands.executeCommand;

const NOTES = logOf(12);
const STUMP = '# Progress\n';
const TYPED = 'Half a thought\n';

async function keptAsUnsaved({ root }: Folder) {
  const versions = (await versionsOf(root, PROGRESS)).filter(({ title }) => /^Unsaved/.test(title.template));
  return Promise.all(versions.map(({ id }) => textOfVersion(root, PROGRESS, id)));
}

describe('unsaved typing that Restore replaces', () => {
  afterEach(resetWindow);

  const orders = {
    'before the loss': async (project: Folder) => {
      const document = await type(project, PROGRESS, TYPED);
      project.write({ [PROGRESS]: STUMP });
      return document;
    },
    'after the loss': (project: Folder) => type(project.write({ [PROGRESS]: STUMP }), PROGRESS, TYPED),
  };
  for (const [order, typeAndLose] of Object.entries(orders)) {
    it(`is in the history and comes back with undo, typed ${order}`, async () => {
      const project = trueProject().write({ [PROGRESS]: NOTES });
      await openFolders(project.root);
      const document = await typeAndLose(project);
      const typed = document.getText();
      await click(await quickFix(project, PROGRESS, /^Restore/, 0));
      assert.equal(document.getText(), NOTES);
      assert.deepEqual(await keptAsUnsaved(project), [typed]);
      await answering(ACCEPT, run('memoryBank.showHistory', await fileRow('progress.md')));
      assert.deepEqual(await shownDiff(), [typed, NOTES]);
      await withPreview(run('memoryBank.undo'), ACCEPT);
      assert.equal(document.getText(), typed);
    });
  }

  it('comes back when the lost text had other line endings and a byte order mark', async () => {
    const project = trueProject().write({ [PROGRESS]: `\ufeff${NOTES.replaceAll('\n', '\r\n')}` });
    await openFolders(project.root);
    const document = await type(project.write({ [PROGRESS]: STUMP }), PROGRESS, TYPED);
    await click(await quickFix(project, PROGRESS, /^Restore/, 0));
    assert.equal(document.getText(), NOTES);
    await withPreview(run('memoryBank.undo'), ACCEPT);
    assert.equal(document.getText(), STUMP + TYPED);
  });
});

describe('text that is typed while its page is being saved', () => {
  afterEach(resetWindow);

  it('is still unsaved text, and no change goes to the file under it', async () => {
    const project = trueProject();
    // Only a page that git ignores takes its mark into its text.
    project.git('rm', '-q', '--cached', PROGRESS);
    project.commit({ '.git/info/exclude': `${PROGRESS}\n` });
    await openFolders(project.root);
    const document = await type(project, PROGRESS, 'A whole thought\n');
    await Promise.all([
      run('workbench.action.files.saveWithoutFormatting'),
      pause(1).then(() => run('type', { text: TYPED })),
    ]);
    await run('memoryBank.markReviewed', await fileRow('progress.md'));
    await eventually(() => assert.match(document.getText(), /memory-bank:reviewed[^]*Half a thought/));
  });
});

describe('text that would move into unsaved text', () => {
  afterEach(resetWindow);

  it('stays on disk, since discarding the document would lose it', async () => {
    // Entries of one month go to one file.
    const log = logOf(120).replace(/2020-\d\d-\d\d/g, '2020-01-01');
    const project = trueProject({ [PROGRESS]: log, '.memorybank.json': '{ "budget": 2000 }' });
    await openFolders(project.root);
    await withPreview(run('memoryBank.compact'), ACCEPT);
    const [name] = fs.readdirSync(project.path('memory-bank/archive'));
    const archive = await type(project, `memory-bank/archive/${name}`, TYPED);
    const before = [project.read(PROGRESS), archive.getText()];
    project.write({ '.memorybank.json': '{ "budget": 1000 }' });
    await answering(ACCEPT, run('memoryBank.compact'));
    assert.deepEqual([project.read(PROGRESS), archive.getText()], before);

    assert.ok(await archive.save());
    await withPreview(run('memoryBank.compact'), ACCEPT);
    assert.ok(project.read(PROGRESS).length < before[0].length);
  });
});
