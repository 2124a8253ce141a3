import assert from 'node:assert/strict';
import { addDays, findDate, writesDayFirst } from '../../../src/core/base/dates';

describe('dates', () => {
  it('are read in the usual forms', () => {
    for (const text of [
      '2025-03-14',
      '[2025/3/14 10:00]',
      '2025年3月14日',
      'March 14th, 2025',
      '14 mar 2025',
      '14 de março de 2025',
      '14 марта 2025',
      '14.03.2025',
      '3/14/2025',
    ])
      assert.equal(findDate(text)?.date, '2025-03-14', text);
    for (const text of ['Março 2025', '2025年3月', 'in 2025-03'])
      assert.equal(findDate(text)?.date, '2025-03', text);
  });

  it('are not seen in versions, ranges of years or impossible days', () => {
    for (const text of ['v2025.3.14', '2024-2025', '2025-02-30', 'port 20251', 'dismay 2025'])
      assert.equal(findDate(text), undefined, text);
  });

  it('with two meanings are read only as their neighbours are', () => {
    assert.equal(findDate('03/04/2025', writesDayFirst('03/04/2025')), undefined);
    assert.equal(findDate('03/04/2025', writesDayFirst('25/04/2025'))?.date, '2025-04-03');
    assert.equal(findDate('03/04/2025', writesDayFirst('04/25/2025'))?.date, '2025-03-04');
  });

  it('count back over the end of a month', () => {
    assert.equal(addDays('2024-03-15', -30), '2024-02-14');
  });
});
