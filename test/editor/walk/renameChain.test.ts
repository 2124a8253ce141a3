import assert from 'node:assert/strict';
import { source, type Repository } from '../../support/repository';
import { eventually } from '../polling';
import { ACTIVE, TECH, trueProject } from '../projects';
import { Workbench } from './workbench';

const RENAMES = [
  ['guard.ts', 'gate.ts'],
  ['timer.ts', 'clock.ts'],
  ['whistle.ts', 'flute.ts'],
];

for (const mode of ['prompt', 'always'])
  describe(`a chain of renames with ${mode}`, () => {
    let project: Repository;
    const files = {
      'src/whistle.ts': source('whistle'),
      [ACTIVE]: '# Active\n\nIt sounds in `src/whistle.ts`.\n',
    };
    const editor = new Workbench(() => (project = trueProject(files)), {
      'explorer.confirmUndo': 'light',
      'memoryBank.updateOnRename': mode,
      // Opening a file moves the focus, and revealing it redraws the Explorer.
      'workbench.list.openMode': 'doubleClick',
      'explorer.autoReveal': false,
    });

    /** The first `count` files have their new names, and the pages on disk say so. */
    const expectRenamed = (count: number) =>
      eventually(async () => {
        const names = RENAMES.map(([from, to], at) => (at < count ? to : from));
        const named = [...(project.read(TECH) + project.read(ACTIVE)).matchAll(/`src\/(.*?)`/g)];
        assert.deepEqual(
          named.map(([, name]) => name),
          names,
        );
        for (const name of names) assert.ok(await editor.row(name).isVisible());
      });

    let marks = 0;
    /** A redraw closes the box for a name. Once a new file shows, the Explorer has drawn all earlier changes. */
    async function select(name: string | RegExp) {
      const mark = `${mode}${(marks += 1)}.txt`;
      project.write({ [mark]: '' });
      await editor.row(mark).waitFor();
      await editor.row(name).click();
      await editor.row(name).and(editor.sidebar.locator('.monaco-list:focus .focused')).waitFor();
    }

    it('is on disk after each rename, Undo and Redo', async () => {
      await editor.command('Focus on Files Explorer');
      await select(/^README\.md/);
      await editor.unfold(/^src$/, /^guard\.ts/);
      for (const [at, [from, to]] of RENAMES.entries()) {
        await select(from);
        await editor.page.keyboard.press('F2');
        await editor.sidebar.locator('.monaco-inputbox input').fill(to);
        await editor.page.keyboard.press('Enter');
        if (mode === 'prompt') {
          const dialog = editor.page.locator('.monaco-dialog-box', { hasText: 'Memory Bank Keeper' });
          await dialog.getByRole('button', { name: 'OK' }).click();
        }
        await expectRenamed(at + 1);
      }
      for (const [key, counts] of [
        ['ControlOrMeta+z', [2, 1, 0]],
        ['ControlOrMeta+Shift+z', [1, 2, 3]],
      ] as const) {
        for (const count of counts) {
          await select(/^README\.md/);
          await editor.page.keyboard.press(key);
          await expectRenamed(count);
        }
      }
    });
  });
