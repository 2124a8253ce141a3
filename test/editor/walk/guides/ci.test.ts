import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { WITH_TRUE_BANK } from '../../../../scripts/sample/stories.mjs';
import { sampleWith } from '../../../docs/stories';
import { Folder, type Repository } from '../../../support/repository';
import { Workbench } from '../workbench';

const CHECKER = '.memory-bank-keeper/check.cjs';

describe('the guide to checking in CI', () => {
  let project: Repository;
  const editor = new Workbench(() => (project = sampleWith(WITH_TRUE_BANK)));

  it('1. offers the check among the add-ons', async () => {
    await editor.more('Install an Add-on…');
    await editor.pick('Check the notes in CI').click();
    await editor.toast('memory-bank.yml').waitFor();
    assert.ok(project.read('.github/workflows/memory-bank.yml').includes(`node ${CHECKER} check`));
  });

  it('2. has a checker that runs in a fresh clone, once that is committed', () => {
    project.commit();
    project.commit({ 'src/tides/cache.ts': null });
    const clone = new Folder();
    project.git('clone', '-q', '.', clone.root);
    const { status, stdout } = spawnSync(process.execPath, [CHECKER, 'check', '--strict'], {
      cwd: clone.root,
      encoding: 'utf8',
    });
    assert.equal(status, 1);
    assert.match(stdout, /src\/tides\/cache\.ts was deleted/);
  });
});
