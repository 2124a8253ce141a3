import assert from 'node:assert/strict';
import { lines, type Repository } from '../../support/repository';
import { ACTIVE, logOf, PROGRESS, trueProject } from '../projects';
import { Workbench } from './workbench';

const PRODUCT = 'memory-bank/productContext.md';
const NOTES = logOf(12).replace('# Progress', '# Active').replaceAll('Descaled kettle', 'Polished urn');
const TOO_MUCH = /^Each task loads too much\. Compact…/;

describe('a bank whose log outgrows its budget', () => {
  let project: Repository;
  const editor = new Workbench(() => {
    project = trueProject({ [PROGRESS]: logOf(120), '.memorybank.json': '{ "budget": 1500 }' });
    return project.write({ [ACTIVE]: NOTES });
  });
  const button = (toast: string | RegExp, name: string) =>
    editor.toast(toast).getByRole('button', { name, exact: true });

  it('is compacted after a preview', async () => {
    await editor.row(TOO_MUCH).first().click();
    await editor.question(/Move these old entries/).waitFor();
    await editor.page.locator('.monaco-diff-editor .view-line').first().waitFor({ state: 'attached' });
    await editor.screenshot('compact');
    await editor.acceptDefault(/Move these old entries/);
    await editor.toast(/saved [\d,]+ tokens/).waitFor();
    await editor.row(TOO_MUCH).first().waitFor({ state: 'detached' });
    await editor.screenshot('compacted');
  });

  it('offers to have the agent condense what cannot be archived', async () => {
    await editor.clearToasts();
    const prose = Array.from({ length: 200 }, (_, at) => `Floor ${at} likes its tea at ${at + 60} degrees.`);
    const head = ['---', 'compaction_generation: 0', 'lineage: []', '---', '# Product', ''];
    project.write({ [PRODUCT]: lines(...head, ...prose) });
    await editor.row(TOO_MUCH).first().waitFor();
    await editor.command('Memory Bank: Compact Memory Bank');
    const condense = button('still over the budget', 'Ask Agent to Condense');
    await editor.overview.getByRole('button', { name: 'Only Archive' }).click();
    await condense.waitFor();
    await editor.screenshot('still-over');
    await condense.click();
    await editor.toast('Copied the request').waitFor();
    assert.match(await editor.clipboard(), /Cut at least \d+/);

    project.write({ [PRODUCT]: lines(...head, 'Higher floors like hotter tea.', ...prose.slice(0, 160)) });
    await button('The memory bank has changed', 'Record that files were condensed').click();
    await editor.toast(`Wrote ${PRODUCT}`).waitFor();
    assert.match(project.read(PRODUCT), /compaction_generation: 1/);
    await editor.row(/^Your agent's changes/).hover();
    await editor.sidebar.getByRole('button', { name: 'Dismiss' }).click();
    await editor.row(/^Your agent's changes/).waitFor({ state: 'detached' });
  });
});
