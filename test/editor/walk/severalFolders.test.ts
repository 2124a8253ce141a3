import assert from 'node:assert/strict';
import { Folder, type Repository } from '../../support/repository';
import { GitTrace } from '../gitTrace';
import { ACTIVE, CODE, PROGRESS, RENAME, trueProject } from '../projects';
import { Workbench } from './workbench';

const WORKSPACE = 'office.code-workspace';

describe('three workspace folders with a bank in the second', () => {
  let kettle: Repository;
  let trace: GitTrace;
  const editor = new Workbench(() => {
    const rule = { '.clinerules/bank.md': 'Read memory-bank/ before each task.\n' };
    const steps = { [ACTIVE]: '# Active\n\n## Next Steps\n\n- [ ] Add a lid\n' };
    kettle = trueProject({ ...rule, ...steps }, RENAME, { [PROGRESS]: null });
    const roots = { web: new Folder(CODE), kettle, docs: new Folder(CODE) };
    const folders = Object.entries(roots).map(([name, { root }]) => ({ name, path: root }));
    trace = new GitTrace();
    return {
      folder: new Folder({ [WORKSPACE]: JSON.stringify({ folders }) }).path(WORKSPACE),
      trusted: false,
    };
  });
  after(() => trace.stop());

  it('show the bank and run no git in Restricted Mode', async () => {
    await editor.page.getByRole('button', { name: /^No, I don't trust/ }).click({ timeout: 150_000 });
    await editor.openSidebar();
    await editor.row(/^kettle, \d+ tok/).waitFor();
    await editor.row(/^activeContext\.md, \d+ tokens/).waitFor();
    await editor.row(/^Restricted Mode\./).waitFor();
    await editor.row(/^kettle: .*git/).waitFor();
    assert.equal(await editor.row(/^(web|docs)\b/).count(), 0);
    assert.deepEqual(trace.ourCalls(), []);
  });

  it('are not written to in Restricted Mode, and a refused tick does not stay on show', async () => {
    await editor.row(/^progress\.md, missing/).click();
    await editor.toast('Restricted Mode').waitFor();
    await editor
      .row(/^Add a lid/)
      .getByRole('checkbox')
      .click();
    await editor
      .row(/^Add a lid/)
      .getByRole('checkbox', { checked: false })
      .waitFor();
    assert.equal(kettle.git('status', '--porcelain'), '');
    await editor.screenshot('restricted');
  });

  it('are checked against the history once the workspace is trusted', async () => {
    await editor.toast('Restricted Mode').getByRole('button', { name: 'Manage Workspace Trust' }).click();
    await editor.page
      .locator('.workspace-trust-editor')
      .getByRole('button', { name: /^Trust/ })
      .first()
      .click();
    await editor.row(/^techContext\.md, 1 problem · today/).waitFor();
    await editor.expectText(editor.status, /1 line is wrong/);
    assert.notDeepEqual(trace.ourCalls(), []);
  });

  it('say that Cline does not read the rules there', async () => {
    await editor.command('View: Close All Editors');
    await editor.row(/^Cline reads rules only/).click();
    await editor.expectText(
      editor.toast('first workspace folder'),
      /Cline reads rules only from the first .* in kettle, put the folder first/,
    );
    await editor.unfold(/^Loaded, not by this project's rules/, /^Cline, reads only the first folder/);
    await editor.screenshot('several-folders');
  });
});
