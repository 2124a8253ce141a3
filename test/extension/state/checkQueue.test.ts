import assert from 'node:assert/strict';
import { setTimeout as timersFirst } from 'node:timers/promises';
import { CheckQueue } from '../../../src/extension/state/checkQueue';

describe('the check queue', () => {
  /** Each check lasts until the test finishes it. */
  function manualQueue() {
    const finishers: (() => void)[] = [];
    return { finishers, queue: new CheckQueue(() => new Promise((resolve) => finishers.push(resolve))) };
  }

  it('makes one check of a burst', async () => {
    let checks = 0;
    const queue = new CheckQueue(async () => void checks++);
    for (let request = 0; request < 5000; request++) queue.request(0);
    await queue.settled();
    assert.equal(checks, 1);
  });

  it('starts a newer check only after the older one, and settles after both', async () => {
    const { queue, finishers } = manualQueue();
    queue.request(0);
    await timersFirst(0);
    queue.request(0);
    let settled = false;
    const settling = queue.settled().then(() => (settled = true));
    await timersFirst(0);
    assert.equal(finishers.length, 1);

    finishers[0]();
    await timersFirst(0);
    assert.deepEqual([finishers.length, settled], [2, false]);
    finishers[1]();
    await settling;
  });

  it('lets go of those who wait when it is disposed', async () => {
    const { queue, finishers } = manualQueue();
    queue.request(0);
    const settling = queue.settled();
    queue.dispose();
    await settling;
    await timersFirst(0);
    assert.equal(finishers.length, 0);
  });
});
