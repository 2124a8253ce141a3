import assert from 'node:assert/strict';
import path from 'node:path';
import { lines, type Repository } from '../../support/repository';
import { eventually } from '../polling';
import { ACTIVE, logOf, PROGRESS, trueProject } from '../projects';
import { Workbench } from './workbench';

const PRODUCT = 'memory-bank/productContext.md';
const TASTES = lines(
  '# Product',
  '',
  ...Array.from({ length: 14 }, (_, at) => `- Floor ${at} likes its tea at ${at + 60} degrees.`),
);

describe('a change to a page with unsaved text', () => {
  let project: Repository;
  const editor = new Workbench(() => {
    project = trueProject({
      [ACTIVE]: lines('# Active', '', '## Next Steps', '', '- [ ] Add a lid'),
      [PRODUCT]: TASTES,
      [PROGRESS]: logOf(120),
      '.memorybank.json': '{ "budget": 1500 }',
    });
    return project;
  });
  const button = (toast: RegExp, name: string) =>
    editor.toast(toast).getByRole('button', { name, exact: true });

  async function typeInto(name: string, words: string) {
    await editor.clearToasts();
    await editor.page.keyboard.press('ControlOrMeta+p');
    await editor.page.locator('.quick-input-box input').fill(`${project.path(`memory-bank/${name}`)}:2`);
    // At first the list holds recent files, also those of other projects.
    const list = editor.page.locator('.quick-input-list .monaco-list-rows');
    await editor.expectText(list, new RegExp(`^\\W*${name}(?![^]*\\.md)[^]*${path.basename(project.root)}`));
    await editor.pick(name).click();
    await editor.page.locator('.tab.active', { hasText: name }).waitFor();
    await editor.page.locator('.editor-instance .monaco-editor.focused').waitFor();
    await editor.page.keyboard.insertText(`${words}\n`);
    await editor.page.locator('.tab.active.dirty').waitFor();
  }

  /** The notification says that the result is not on disk, and its button puts it there. */
  async function saveAsOffered(file: string, result: string, onDisk: RegExp) {
    const save = button(new RegExp(`the change to \\S*${file} waits for a save\\. ?${result}`), 'Save');
    await save.waitFor();
    assert.doesNotMatch(project.read(file), onDisk);
    await save.click();
    await eventually(() => assert.match(project.read(file), onDisk));
  }

  async function addStep(words: string) {
    await editor.command('Memory Bank: Add to Memory Bank');
    await editor.pick('Next step').click();
    await editor.page.locator('.quick-input-message', { hasText: 'A sentence or two' }).waitFor();
    await editor.page.keyboard.type(`${words}\n`);
  }

  before(() => editor.row(/^Add a lid/).waitFor());

  it('waits for a save after a tick', async () => {
    await typeInto('activeContext.md', 'Lids are next.');
    await editor.row(/^activeContext\.md.*edited/).waitFor();
    await editor
      .row(/^Add a lid/)
      .getByRole('checkbox')
      .click({ delay: 50 });
    await saveAsOffered(ACTIVE, '', /\[x\] Add a lid/);
  });

  it('waits for a save after Add to Memory Bank, also when the entry is added again', async () => {
    await typeInto('activeContext.md', 'So is limescale.');
    await addStep('Descale it');
    await button(/waits for a save\. Added to "Next Steps"/, 'Show').waitFor();
    await editor.screenshot('waits-for-a-save');
    await editor.clearToasts();
    await addStep('Descale it');
    await saveAsOffered(ACTIVE, '.* says that already', /Descale it/);
  });

  it('waits for a save after Compact', async () => {
    await typeInto('progress.md', 'Most of this is old.');
    await editor.command('Memory Bank: Compact Memory Bank');
    await editor.acceptDefault(/Move these old entries/);
    await saveAsOffered(PROGRESS, 'Archiving saved', /memory-bank:archive/);
  });

  it('says where the typing is that Restore replaced', async () => {
    project.write({ [PRODUCT]: '# Product\n\n' });
    await editor.toast(/productContext\.md/).waitFor();
    await typeInto('productContext.md', 'Half a thought');
    await editor.row(/^Lost text/).hover();
    await editor
      .row(/^Lost text/)
      .getByRole('button', { name: /^Restore/ })
      .click();
    await saveAsOffered(PRODUCT, 'Restored.* Show History has the unsaved text', /likes its tea/);
    assert.equal(project.read(PRODUCT), TASTES);
    await editor.command('Memory Bank: Undo Last Change');
    await editor.acceptDefault(/Undo as shown/);
    await eventually(() => assert.match(project.read(PRODUCT), /Half a thought/));
  });
});
