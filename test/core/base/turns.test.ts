import assert from 'node:assert/strict';
import { setImmediate as othersFirst } from 'node:timers/promises';
import { takingTurns } from '../../../src/core/base/turns';

describe('taking turns', () => {
  it('starts work after the work before it, also when that failed', async () => {
    const inTurn = takingTurns();
    const ended: string[] = [];
    const failing = inTurn(async () => {
      await othersFirst();
      ended.push('first');
      throw new Error('refused');
    });
    const second = inTurn(async () => ended.push('second'));
    await assert.rejects(failing, /refused/);
    await second;
    assert.deepEqual(ended, ['first', 'second']);
  });
});
