import assert from 'node:assert/strict';
import { mb } from '../../support/cli';
import { Repository } from '../../support/repository';
import { CODE, TECH } from '../projects';
import { Workbench } from './workbench';

describe('the walkthrough', () => {
  let project: Repository;
  const editor = new Workbench(() => ({ folder: (project = new Repository(CODE)).root }));
  const press = (name: string) =>
    editor.page.locator('.getting-started-step').getByRole('button', { name, exact: true }).click();

  it('has no tick for a command that was cancelled', async () => {
    await editor.openSidebar();
    await editor.sidebar.getByRole('button', { name: 'Initialize Memory Bank' }).waitFor();
    await editor.openWalkthrough();
    await press('Initialize Memory Bank');
    await editor.question(/Which language/).press('Escape');
    await editor.expectTicked();
    await editor.screenshot('walkthrough-start');
  });

  it('ticks the notes and their rule after Initialize', async () => {
    await press('Initialize Memory Bank');
    await editor.acceptDefault(/Which language/);
    await editor.acceptDefault(/Which agents/);
    await editor.toast(/left open/).waitFor();
    await editor.clearToasts();
    await editor.page.getByRole('tab', { name: /Walkthrough|Welcome/ }).click();
    await editor.expectTicked('initialize', 'agents');
  });

  it('ticks Verify for verdicts, not for the request, and also when they come through mb', async () => {
    project.write({ [TECH]: `${project.read(TECH)}\n- The kettle is written in Fortran.\n` });
    await editor.command('Memory Bank: Verify Memory Bank');
    await editor.toast('Copied the request').waitFor();
    await editor.expectTicked('initialize', 'agents');
    const id = /\[(\w+)\] The kettle is written/.exec(await editor.clipboard())?.[1];
    const evidence = [{ path: 'package.json', quote: '"test":"node --test"' }];
    const verdicts = [{ id, verdict: 'wrong', why: 'It runs on Node.', evidence }];
    project.write({ 'answer.json': JSON.stringify({ verdicts }) });
    assert.match((await mb(project.root, 'verify', '--record', 'answer.json')).stdout, /1 wrong/);
    await editor.expectTicked('initialize', 'agents', 'verify');
    await editor.clearToasts();
    await editor.page.locator('.getting-started-step', { hasText: 'Fix what is wrong' }).click();
    await editor.screenshot('walkthrough-ticked');
  });

  it('ticks the last step once the wrong line is gone', async () => {
    project.write({ [TECH]: project.read(TECH).replace(/.*Fortran.*\n/, '') });
    await editor.expectTicked('initialize', 'agents', 'verify', 'fix');
  });
});
