import assert from 'node:assert/strict';
import { Walkthrough } from '../../../src/extension/state/walkthrough';
import { holds, record } from '../../core/verdicts/verified';
import { CODE, RENAME, TECH, trueProject } from '../../editor/projects';
import { mb } from '../../support/cli';
import { Repository } from '../../support/repository';
import { windowOn } from '../window';

/** Gives the steps that each look at the project adds. */
function following({ root }: Repository) {
  const walkthrough = new Walkthrough();
  return async () => (await walkthrough.advance(await windowOn(root))).sort();
}

describe('a step of the walkthrough', () => {
  it('is done once, and Initialize verifies nothing for the user', async () => {
    const project = new Repository(CODE);
    const advance = following(project);
    assert.deepEqual(await advance(), []);
    await mb(project.root, 'init', '--agent', 'cline');
    assert.ok(project.has('.memory-bank-keeper/verdicts'));
    assert.deepEqual([await advance(), await advance()], [['agents', 'initialize'], []]);
  });

  it('waits for a rule for each agent in use', async () => {
    const project = trueProject({ '.cursor/rules/style.mdc': 'Be brief.\n' });
    const advance = following(project);
    await mb(project.root, 'rules', '--agent', 'claude');
    assert.deepEqual(await advance(), ['initialize']);
    await mb(project.root, 'rules', '--agent', 'cursor');
    assert.deepEqual(await advance(), ['agents']);
  });

  it('counts as fixed when the wrong line is mended, and not when the notes are gone', async () => {
    const [mended, deleted] = [trueProject(RENAME), trueProject(RENAME)];
    const advances = [following(mended), following(deleted)];
    for (const advance of advances) assert.deepEqual(await advance(), ['initialize']);
    mended.write({ [TECH]: mended.read(TECH).replace('src/guard.ts', 'src/auth/gate.ts') });
    deleted.git('rm', '-rq', 'memory-bank');
    assert.deepEqual([await advances[0](), await advances[1]()], [['fix'], []]);
  });

  it('leaves nothing to fix when a verification finds nothing wrong', async () => {
    const project = trueProject();
    const advance = following(project);
    const [quote] = project.read('src/timer.ts').split('\n');
    await advance();
    await record(project, holds('Boiling is timed', { path: 'src/timer.ts', quote }));
    assert.deepEqual(await advance(), ['fix', 'verify']);
  });
});
