import assert from 'node:assert/strict';
import { lines } from '../../support/repository';
import { eventually } from '../polling';
import { ACTIVE, trueProject } from '../projects';
import { Workbench } from './workbench';

const pageWith = (focus: string) =>
  lines('# Active', '', '## Current Focus', '', focus, '', '## Next Steps', '', '> ❓ What comes next?');

describe('open questions', () => {
  const project = trueProject({ [ACTIVE]: pageWith('> ❓ What is the focus?') });
  const editor = new Workbench(() => project);

  it("are answered in their place, from the sidebar's first row", async () => {
    await editor.row('2 questions are open. Answer…').click();
    await editor.pick('Answer Them Myself').click();
    await editor.overview.locator('h1:focus').waitFor();
    await editor.page.keyboard.press('e');
    await editor.overview.locator('textarea:focus').waitFor();
    await editor.page.keyboard.type('Whistling.\nw');
    await editor.overview.getByRole('heading', { name: 'Your decisions are written' }).waitFor();
    assert.equal(project.read(ACTIVE), pageWith('Whistling.'));
    await editor.page.keyboard.press('Escape');
  });

  it('go to the agent, from the status bar', async () => {
    await editor.expectText(editor.status, /1 question is open\. Answer…/);
    await editor.status.click();
    await editor.acceptDefault(/Who should answer/);
    await eventually(async () => assert.match(await editor.clipboard(), /activeContext\.md`, line 9\n\n/));
    await editor.row(/^Stop waiting/).click();
  });
});
