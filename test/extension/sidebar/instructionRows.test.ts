import assert from 'node:assert/strict';
import { affectsReport } from '../../../src/extension/state/relevance';
import { stageOf, statusOf } from '../../../src/extension/ui/summaries';
import { CODE, trueProject } from '../../editor/projects';
import { Repository } from '../../support/repository';
import { labels, named, rowsIn, sidebarOn, windowOn } from '../window';

const RULES = {
  'AGENTS.md': '# Rules\n\nThe kettle is heated by `src/gone.ts`.\n',
  'web/CLAUDE.md': 'Indent with tabs.\n',
};

describe('instruction files in the window', () => {
  it('are listed without a bank, with the offer of one', async () => {
    const { root } = new Repository({ ...CODE, ...RULES, 'src/gone.ts': 'gone();' }, { 'src/gone.ts': null });
    const state = await windowOn(root);
    const rows = await rowsIn(state);
    assert.deepEqual(labels(rows), [
      '1 line is wrong. Fix…',
      'True',
      'Small',
      'Intact',
      'Loaded',
      'Instruction files',
      'Initialize Memory Bank',
    ]);
    const { children } = named(rows, 'Instruction files');
    assert.deepEqual(labels(children), ['AGENTS.md', 'web/CLAUDE.md']);
    assert.equal(named(rows, 'True').description, '1 wrong · 0 of 2 verified');
    assert.equal(named(rows, 'Intact').description, 'no damage found');
    assert.equal(named(children, 'AGENTS.md').tone, 'warning');
    assert.equal(stageOf(state), 'instructions');
    assert.match(statusOf(state)!.text, /1 line is wrong/);
    assert.ok(affectsReport(state.folders[0], 'package.json', 'content'));
  });

  it('are folded beside a bank, whose figures take them in', async () => {
    const project = trueProject();
    project.write(RULES);
    const rows = await sidebarOn(project.root);
    const group = named(rows, 'Instruction files');
    assert.ok(!group.startsOpen);
    assert.match(String(named(rows, 'True').description), /0 of 10 verified$/);
    assert.ok(!labels(rows).includes('Initialize Memory Bank'));
  });

  it('belong to the inner of two open folders', async () => {
    const project = new Repository({ ...CODE, ...RULES });
    const { folders } = await windowOn(project.root, project.path('web'));
    assert.deepEqual(
      folders.map(({ instructions }) => instructions.files.map(({ path }) => path)),
      [['AGENTS.md'], ['CLAUDE.md']],
    );
  });

  it('leave the window silent once the setting leaves them out', async () => {
    const state = await windowOn(
      new Repository({ ...RULES, '.memorybank.json': '{"instructionFiles":false}' }).root,
    );
    assert.deepEqual([stageOf(state), statusOf(state), await rowsIn(state)], ['none', undefined, []]);
  });
});
