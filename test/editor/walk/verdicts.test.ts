import assert from 'node:assert/strict';
import { depot, holds, PORT, record, SERVER, serverWith } from '../../core/verdicts/verified';
import { lines } from '../../support/repository';
import { TECH } from '../projects';
import { Workbench } from './workbench';

describe('a verified bank', () => {
  const project = depot({
    [TECH]: lines('# Tech', '', '- It listens on port 8080.', '- Parcels wait in a database.'),
  });
  before(async () => {
    const evidence = [{ path: 'src/queue.ts', quote: 'export class ParcelQueue {}' }];
    await record(project, holds('8080', PORT), {
      on: 'Parcels',
      verdict: 'wrong',
      why: 'They wait in memory.',
      evidence,
    });
    project.commit();
  });
  const editor = new Workbench(() => project);

  it('names the statement that an edit has touched, with no notification', async () => {
    await editor.unfold(/^True, 1 wrong · 1 of 3 verified/, /^1 line is unverified/);
    project.write({ [SERVER]: serverWith('app.listen(9090);') });
    await editor.row(/^It listens on port 8080/).click();
    await editor.expectText(editor.page.locator('[id="status.editor.selection"]'), /Ln 3, Col 1/);
    assert.equal(await editor.toast(/statement/i).count(), 0);
  });

  it('leads from a verdict on hover to its evidence', async () => {
    await editor.page.locator('.editor-instance .view-line span span', { hasText: 'database' }).hover();
    const link = editor.page
      .locator('.monaco-hover')
      .getByRole('link', { name: 'src/queue.ts:1', exact: true });
    await link.waitFor();
    await editor.screenshot('verdict');
    await link.click();
    await editor.page.locator('.tab.active', { hasText: 'queue.ts' }).waitFor();
  });
});
