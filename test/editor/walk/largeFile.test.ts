import assert from 'node:assert/strict';
import fs from 'node:fs';
import { lines, type Repository } from '../../support/repository';
import { ACTIVE, trueProject } from '../projects';
import { Workbench } from './workbench';

const ARCHIVE = 'memory-bank/archive';
const FOCUS = 'Teach the kettle to whistle.';
const ENTRIES = Array.from({ length: 248 }, (_, day) => {
  const date = new Date(Date.UTC(2020, 0, day + 1)).toISOString().slice(0, 10);
  return `- ${date}: Reworked the timer so that the office hears the whistle sooner, and wrote down what was learned about floor ${day}.`;
});
const LARGE = lines('# Active', '', '## Current Focus', '', FOCUS, '', '## Recent Changes', '', ...ENTRIES);

describe('an active context of 31 KB', () => {
  let project: Repository;
  const editor = new Workbench(() => (project = trueProject({ [ACTIVE]: LARGE })));
  const file = () => editor.row(/^activeContext\.md, .* tokens/);

  async function archive(screenshot: string) {
    await editor.page.locator('.monaco-diff-editor .view-line').first().waitFor({ state: 'attached' });
    await editor.question(/Move these old entries/).waitFor();
    await editor.screenshot(screenshot);
    await editor.acceptDefault(/Move these old entries/);
    await editor.toast(/saved [\d,]+ tokens/).waitFor();
    const kept = project.read(ACTIVE);
    const moved = fs.readdirSync(project.path(ARCHIVE)).map((name) => project.read(`${ARCHIVE}/${name}`));
    assert.ok(kept.includes(FOCUS) && kept.includes(ENTRIES.at(-1)!) && !kept.includes(ENTRIES[0]));
    const all = [kept, ...moved].join('\n');
    assert.deepEqual(
      ENTRIES.filter((entry) => !all.includes(entry)),
      [],
    );
  }

  it('shows its tokens, and its share of the default budget', async () => {
    assert.equal(Math.round(LARGE.length / 1024), 31);
    await editor.expectText(file(), /7\.\dK tok/);
    await editor.unfold(/^Small, [\d.]+K of 25K/, /^activeContext\.md, 9\d%/);
    await editor.screenshot('large-file');
  });

  it('is told to be over the threshold for one page', async () => {
    await editor.command('View: Focus Problems');
    await editor.problem(/This page alone adds about 7,?\d{3} tokens.*over the 6,?250/).waitFor();
    await editor.screenshot('large-file-threshold');
  });

  it('can be compacted although the bank fits', async () => {
    await editor.command('Memory Bank: Compact Memory Bank');
    const anyway = editor
      .toast('within the budget')
      .getByRole('button', { name: 'Archive Old Entries Anyway' });
    await anyway.waitFor();
    assert.equal(project.read(ACTIVE), LARGE);
    await editor.screenshot('large-file-fits');
    await anyway.click();
    await archive('large-file-anyway');
    await editor.expectText(file(), / \d+ tok/);
  });

  it('has its compacting undone', async () => {
    await editor.clearToasts();
    await editor.command('Memory Bank: Undo Last Change');
    await editor.acceptDefault(/Undo as shown/);
    await editor.toast('Undid').waitFor();
    assert.equal(project.git('status', '--porcelain'), '');
  });

  it('gets a warning past a budget that the user sets', async () => {
    await editor.clearToasts();
    project.write({ '.memorybank.json': '{ "budget": 5000 }' });
    await editor.row(/^Small, [\d.]+K of 5K/).waitFor();
    await editor.row(/^activeContext\.md, 1 problem/).waitFor();
    await editor.command('View: Focus Problems');
    await editor.problem(/over the budget of 5,?000.*activeContext\.md/).waitFor();
    await editor.screenshot('large-file-warning');
  });
});
