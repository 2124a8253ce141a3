import assert from 'node:assert/strict';
import { windowStateOf } from '../../../src/extension/state/state';
import { activityBadgeOf, noticesOf, stageOf, statusOf } from '../../../src/extension/ui/summaries';
import { CODE, RENAME, trueProject } from '../../editor/projects';
import { Folder } from '../../support/repository';
import { windowOn } from '../window';

const UNCHECKED = { root: '/office/web', name: 'web', losses: [] };

describe("the window's summaries", () => {
  it('say nothing before the first check, or without a bank', async () => {
    const states = [windowStateOf([UNCHECKED], true), await windowOn(new Folder(CODE).root)];
    assert.deepEqual(states.map(stageOf), ['checking', 'none']);
    assert.deepEqual(states.map(statusOf), [undefined, undefined]);
    assert.deepEqual(states.map(noticesOf), [[], []]);
  });

  it('call for no attention to hints', async () => {
    const state = await windowOn(trueProject().root);
    assert.ok(state.folders[0].findings.length > 0);
    assert.equal(activityBadgeOf(state).value, 0);
  });

  it('count the problems of all folders, and note a bank that is not in the first', async () => {
    const state = await windowOn(trueProject(RENAME).root, trueProject(RENAME).root);
    assert.deepEqual(activityBadgeOf(state), { value: 2, tooltip: '2 problems' });
    assert.match(
      noticesOf(state).join(),
      new RegExp(`^Cline reads .* those in ${state.folders[1].name}, put`),
    );
  });

  it('have no such note once the bank is in the first folder', async () => {
    assert.deepEqual(noticesOf(await windowOn(trueProject().root, new Folder(CODE).root)), []);
  });

  it('give no all-clear while a folder cannot be checked, or no snapshot taken', async () => {
    const [sound] = (await windowOn(trueProject().root)).folders;
    const failing = [
      { ...sound, snapshotFailure: new Error('The disk is full.') },
      { ...UNCHECKED, failure: new Error('It is locked.') },
    ];
    const state = windowStateOf(failing, true);
    assert.equal(statusOf(state)!.text, '$(book) Memory Bank: Cannot check web. Show Why');
    assert.match(statusOf(state)!.tooltip, /\nIt is locked\.$/);
    assert.deepEqual(noticesOf(state), ['No snapshots are taken: The disk is full.']);
  });
});
