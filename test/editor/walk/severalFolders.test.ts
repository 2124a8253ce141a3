import assert from 'node:assert/strict';
import { Folder } from '../../support/repository';
import { eventually } from '../polling';
import { CODE, RENAME, trueProject } from '../projects';
import { Workbench } from './workbench';

const WORKSPACE = 'office.code-workspace';

describe('three workspace folders with a bank in the second', () => {
  let office: Folder;
  let roots: Record<string, Folder>;
  const arrange = (...names: string[]) =>
    office.write({
      [WORKSPACE]: JSON.stringify({ folders: names.map((name) => ({ name, path: roots[name].root })) }),
    });
  const editor = new Workbench(() => {
    const rule = { '.clinerules/bank.md': 'Read memory-bank/ before each task.\n' };
    roots = { web: new Folder(CODE), kettle: trueProject(rule, RENAME), docs: new Folder(CODE) };
    office = new Folder();
    return { folder: arrange('web', 'kettle', 'docs').path(WORKSPACE) };
  });
  const note = () => editor.sidebar.locator('.message', { hasText: 'first workspace folder' });

  it('has its bank found and checked', async () => {
    await editor.openSidebar();
    await editor.row(/^kettle, \d+ tok/).waitFor();
    await editor.row(/^techContext\.md, 1 problem/).waitFor();
    await editor.expectText(editor.status, /1 problem/);
    assert.equal(await editor.row(/^(web|docs)\b/).count(), 0);
  });

  it('says that Cline does not read the rules there', async () => {
    await editor.expectText(
      note(),
      /^Cline reads rules only from the first .* in kettle, put the folder first/,
    );
    await editor.unfold(/^Agents, none loads the bank/, /^Cline, reads only the first folder/);
    await editor.command('Memory Bank: Show Overview');
    await editor.overview.getByRole('button', { name: /^Cline ?reads only the first folder/ }).waitFor();
    await editor.screenshot('several-folders');
  });

  it('drops the note once that folder is first', async () => {
    await eventually(async () => {
      // The editor can miss a write to its workspace file.
      arrange('kettle', 'web', 'docs');
      await editor.openSidebar();
      await editor.row(/^Agents, 1 of 1 load the bank/).waitFor({ timeout: 10_000 });
    });
    assert.equal(await note().filter({ visible: true }).count(), 0);
    await editor.screenshot('several-folders-first');
  });
});
