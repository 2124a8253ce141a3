import assert from 'node:assert/strict';
import { IN_COLUMN } from '../../support/plantedSecrets';
import { contentsOf, type Repository } from '../../support/repository';
import { eventually } from '../polling';
import { TECH } from '../projects';
import { PATTERNS, thirtyFindings } from '../thirtyFindings';
import { Workbench } from './workbench';

describe('a review of thirty findings', () => {
  let project: Repository;
  let original: unknown;
  // The shared window puts a probe for its file watcher there.
  const contents = () =>
    Object.entries(contentsOf(project)).filter(([name]) => !name.startsWith('node_modules'));
  before(async () => {
    project = await thirtyFindings();
    original = contents();
  });
  const editor = new Workbench(() => project);
  const shows = (pattern: RegExp) => editor.expectText(editor.overview.locator('main'), pattern);
  const press = async (...keys: string[]) => {
    for (const key of keys) await editor.page.keyboard.press(key);
  };
  async function open(pattern: RegExp) {
    await editor.command('Memory Bank: Review Findings');
    await shows(pattern);
    await editor.overview.locator(':is(h1, textarea):focus').waitFor();
  }

  it('shows the first with the code that contradicts it', async () => {
    await open(/^1 of 30[^]*boilSeconds = 40/);
    await editor.screenshot('review');
  });

  it('loses no key that is pressed before its page is drawn', async () => {
    await press('Enter', 'd', 'a', 's', 'e', 'Backspace');
    await editor.page.keyboard.type(', as a base');
    await eventually(async () =>
      assert.equal(
        await editor.overview.locator('textarea').inputValue(),
        '- The descale step lasts 30 seconds, as a base',
      ),
    );
    await editor.screenshot('review-edit');
  });

  it('keeps the decisions and the half-typed line when its tab is closed', async () => {
    await editor.command('View: Close All Editors');
    await editor.toast('not written yet').waitFor();
    await editor.clearToasts();
    await open(/^5 of 30[^]*began earlier/);
    await editor.page.keyboard.type('.');
    await press('Enter', 'Enter', 'Enter', 'Enter', 'Enter', 'Enter', 'Enter');
    await shows(/^12 of 30[^]*Gather the parts/);
    await editor.screenshot('review-cause');
  });

  it('opens the evidence beside the page, which keeps the keys', async () => {
    await press('v');
    await editor.page.locator('.tab', { hasText: 'lid.ts' }).waitFor();
    await press('c', 'Enter', 'd', 'b');
    await shows(/^23 of 30[^]*✓ Ignore stale-path here/);
    await editor.screenshot('review-narrow');
    await editor.command('View: Close Editors in Other Groups');
    await editor.overview.locator('h1:focus').waitFor();
  });

  it('stops at a key that would take a guess, and shows no secret', async () => {
    await press('s', 'Enter', 'Enter', 'Enter', 'a', 'Enter', 'Enter');
    await shows(/^29 of 30[^]*That key does nothing here/);
    await editor.screenshot('review-guess');
    await press('1');
    await shows(/^30 of 30[^]*\[secret\]/);
    assert.ok(!(await editor.overview.locator('main').innerText()).includes(IN_COLUMN));
    await editor.screenshot('review-secret');
    await press('Enter');
    await shows(/^Nothing is written yet\s+24 fixed/);
    await editor.screenshot('review-summary');
    assert.deepEqual(contents(), original);
  });

  it('writes once, and then asks the agent once', async () => {
    await press('w');
    await shows(/^Your decisions are written[^]*Still in the notes: 3 problems/);
    await editor.toast(/Copied/).waitFor();
    await editor.screenshot('review-done');
    assert.match(await editor.clipboard(), /The steep step[^]*plays the horn/);
    assert.match(project.read(PATTERNS), /lasts 40 seconds\.\r\n[^]*30 seconds, as a base\.\r\n/);
    assert.match(project.read(TECH), /src\/device\/coil\.ts[^]*Express 5[^]*test:all[^]*REDACTED/);
  });

  it('is taken back, to the byte, by one undo', async () => {
    await press('u');
    await editor.acceptDefault(/Undo as shown/);
    await editor.toast('Undid').waitFor();
    assert.deepEqual(contents(), original);
    await shows(/The change was undone/);
  });

  it('hands back a wording whose line has changed meanwhile', async () => {
    const theirs = project.read(PATTERNS).replace('descale step', 'descaling step');
    project.write({ [PATTERNS]: theirs });
    await editor.overview.getByRole('button', { name: 'Write, then ask your agent' }).click();
    await shows(/Not written, since these lines changed.*systemPatterns\.md:9/);
    await editor.page.locator('.view-line', { hasText: /as.a.base/ }).waitFor();
    await editor.screenshot('review-overtaken');
    assert.match(project.read(PATTERNS), /lasts 40 seconds[^]*descaling step lasts 30 seconds\.\r\n/);
  });
});
