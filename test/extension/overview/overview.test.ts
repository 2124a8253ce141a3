import assert from 'node:assert/strict';
import { drawOverview } from '../../../src/extension/overview/overview';
import { depot, holds, PORT, record } from '../../core/verdicts/verified';
import { ACTIVE, RENAME, TECH, trueProject } from '../../editor/projects';
import { lines } from '../../support/repository';
import { windowOn } from '../window';

describe('the overview', () => {
  it("leads from a file's card to its problem, and shows the bank's words as text", async () => {
    const { root } = trueProject({ [ACTIVE]: lines('## Current Focus', 'Tea & `<b>` cups') }, RENAME);
    const { body, actions } = await drawOverview(await windowOn(root), root, 'memory-bank');
    assert.deepEqual(actions?.get(`file:${TECH}`), { open: TECH, line: 5 });
    assert.match(body.source, /1 problem[^]*Tea &#38; &#60;b&#62; cups/);
  });

  it('says how much was checked, and is green only for a page with nothing due', async () => {
    const project = depot();
    await record(project, holds('8080', PORT), holds('Parcels', { path: 'src/queue.ts' }));
    const { body } = await drawOverview(await windowOn(project.root), project.root, 'memory-bank');
    assert.match(body.source, /2 of 3 verified[^]*1 line is unverified\./);
    assert.match(body.source, /card fresh[^]*?2 of 2 verified[^]*card unverified[^]*?0 of 1 verified/);
  });

  it('says that Cline does not read the rules of a later folder', async () => {
    const { root } = trueProject({ '.clinerules/bank.md': 'Read memory-bank/ before each task.\n' });
    const drawn = async (...roots: string[]) =>
      (await drawOverview(await windowOn(...roots), root, 'memory-bank')).body.source;
    assert.match(await drawn(trueProject().root, root), /reads only the first folder/);
    assert.doesNotMatch(await drawn(root), /reads only the first folder/);
  });

  it('says so when its bank has left the window', async () => {
    const { body } = await drawOverview(await windowOn(), '/office/web', 'memory-bank');
    assert.match(body.source, /no longer in the workspace/);
  });
});
