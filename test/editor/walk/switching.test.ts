import assert from 'node:assert/strict';
import { ACTIVE } from '../../support/expectations';
import { MEMORY, pmbProject } from '../../support/otherTools';
import type { Repository } from '../../support/repository';
import { eventually } from '../polling';
import { Workbench } from './workbench';

describe('a project that comes from personal-memory-bank', () => {
  let project: Repository;
  const editor = new Workbench(() => {
    project = pmbProject({ 'handoff.md': 'Halfway through the lid.\n' });
    project.git('config', 'user.name', 'Dev');
    project.git('config', 'user.email', 'dev@example.invalid');
    return project;
  });
  const run = async (title: string) => {
    await editor.clearToasts();
    await editor.more(title);
  };
  async function answer(prompt: RegExp, text: string) {
    await editor.page.locator('.quick-input-message', { hasText: prompt }).waitFor();
    await editor.page.locator('.quick-input-box input').fill(text);
    await editor.page.keyboard.press('Enter');
  }

  it('shows its status, and the doctor leads to a problem', async () => {
    await editor.row(/^activeContext\.md/).waitFor();
    await run('Show Status');
    await editor.pick('The standards are there').waitFor();
    await editor.screenshot('status');
    await editor.pick('A handoff is waiting').click();
    await editor.pick('Checks passed').waitFor();
    await editor.screenshot('doctor');
    await editor.pick('A handoff is waiting').click();
    await editor.expectText(editor.page.locator('.editor-instance .view-lines'), /Halfway/);
  });

  it('has a change reported until it is accepted, and commits it alone', async () => {
    await run('Verify Integrity');
    await editor.toast('match their checksums: 5').waitFor();
    const sums = project.read('.pmb-checksums');
    project.write({ [ACTIVE]: `${project.read(ACTIVE)}\nThen descale it.\n` });
    await run('Check the Setup');
    await editor.pick('Accept the Changes…').waitFor();
    await editor.screenshot('doctor-remedy');
    await editor.pick('Accept the Changes…').click();
    await editor.toast('activeContext.md has changed').getByRole('button', { name: 'Accept' }).click();
    await eventually(() => assert.notEqual(project.read('.pmb-checksums'), sums));
    await run('Commit Memory Bank');
    await editor.acceptDefault(/Commit these files/);
    await editor.toast('Committed').waitFor();
    assert.equal(project.git('show', '--name-only', '--format='), ACTIVE);
  });

  it('gets a pack for the whole project, whose missing file an upgrade restores', async () => {
    await run('Install an Add-on');
    await editor.pick('A GitHub workflow').click();
    await editor.toast('memory-bank.yml').waitFor();
    project.write({ '.memory-bank-keeper/check.cjs': null });
    await run('Upgrade Generated Files');
    await editor.pick('Upgrade the generated files').click();
    await editor.toast(/check\.cjs.*1\.2\.1/).waitFor();
    assert.ok(project.has('.memory-bank-keeper/check.cjs'));
  });

  it('starts and ends a contract', async () => {
    await run('Limit a Task to Certain Files');
    await answer(/What is the task/, 'Add a retry');
    await answer(/Which files/, 'src/, README.md');
    await editor.toast('is active until').waitFor();
    await run('Limit a Task to Certain Files');
    await editor.pick('Complete it').click();
    await editor.toast('is complete').waitFor();
    assert.equal(JSON.parse(project.read('.claude/contracts/active-task.json')).scope.length, 2);
  });

  it('exports its findings', async () => {
    await run('Export Findings');
    await editor.pick('SARIF').click();
    await answer(/A commit or branch/, 'HEAD');
    await editor.expectText(editor.page.locator('.editor-instance .view-lines'), /"version": "2\.1\.0"/);
  });

  it('migrates after a preview, and the tree follows', async () => {
    await run('Migrate Memory Bank');
    await editor.question(/Every line moves/).waitFor();
    await editor.screenshot('migrate');
    await editor.acceptDefault(/Every line moves/);
    await editor.row(/^MEMORY\.md/).waitFor();
    await editor.screenshot('indexed');
    assert.match(project.read(MEMORY), /Then descale it/);
  });
});
