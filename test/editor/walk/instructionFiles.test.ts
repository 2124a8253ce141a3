import assert from 'node:assert/strict';
import { lines, Repository, source } from '../../support/repository';
import { eventually } from '../polling';
import { CODE } from '../projects';
import { Workbench } from './workbench';

const RULES = lines('# Rules', '', '- `src/whistle.ts` sounds the whistle.', '- Indent with tabs.');

describe('a project with only instruction files', () => {
  let project: Repository;
  const editor = new Workbench(() => {
    project = new Repository(
      { ...CODE, 'AGENTS.md': RULES, '.cursorrules': RULES, 'src/whistle.ts': source('whistle') },
      { 'src/whistle.ts': null, 'src/signal.ts': source('whistle') },
    );
    return { folder: project.root };
  });

  it('lists them with their problems, and offers a bank', async () => {
    await editor.expectText(editor.status, /2 lines are wrong\. Fix…/);
    await editor.openSidebar();
    await editor.row(/^AGENTS\.md/).click();
    await editor.row(/^Initialize Memory Bank/).waitFor();
    await editor.screenshot('instruction-files');
    assert.equal(await editor.toast(/memory bank/i).count(), 0);
  });

  it('hands their statements to the agent', async () => {
    await editor.unfold(/^True, 2 wrong · 0 of 4 verified/, /^Never verified/);
    await editor.row(/^Never verified/).click();
    await eventually(async () => assert.match(await editor.clipboard(), /Indent with tabs/));
    await editor.row(/^Stop waiting/).waitFor();
  });

  it('is initialized from that row', async () => {
    await editor.row(/^Initialize Memory Bank/).click();
    await editor.acceptDefault(/Which language/);
    await editor.acceptDefault(/Which agents/);
    await editor.row(/^progress\.md/).waitFor();
    assert.ok(project.read('AGENTS.md').startsWith(RULES));
  });
});
