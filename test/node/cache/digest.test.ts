import assert from 'node:assert/strict';
import fc from 'fast-check';
import { digestOf } from '../../../src/node/cache/digest';
import { runs } from '../../support/properties';

describe("the cache's digest", () => {
  it('changes when bytes are replaced, added or taken out', () => {
    const bytes = (maxLength: number) => fc.uint8Array({ maxLength, max: 3, size: 'max' });
    fc.assert(
      fc.property(bytes(80), bytes(9), bytes(9), bytes(80), (head, one, other, tail) => {
        const [before, after] = [one, other].map((middle) => Buffer.concat([head, middle, tail]));
        assert.equal(digestOf(before) === digestOf(after), before.equals(after));
      }),
      runs(83, 2000),
    );
  });

  it('tells apart many answers that differ in a few digits', () => {
    const stamps = Array.from({ length: 200_000 }, (_, at) => [`${at} 4096 17${at % 977}`, 'x'.repeat(40)]);
    assert.equal(new Set(stamps.map(digestOf)).size, stamps.length);
  });

  it('sees the last byte of a long answer', () => {
    const long = 'x'.repeat(300_000);
    assert.notEqual(digestOf(`${long}a`), digestOf(`${long}b`));
  });
});
