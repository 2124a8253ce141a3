import assert from 'node:assert/strict';
import fc from 'fast-check';
import { parse } from 'yaml';
import { flatHeaderOf } from '../../../src/core/markdown/flatHeader';
import { runs } from '../../support/properties';

const pieces = (...choices: string[]) =>
  fc.array(fc.constantFrom(...choices), { maxLength: 4 }).map((parts) => parts.join(''));

const word = fc.constantFrom('a', 'Tags', '1.10', '2025-02-30', 'null', 'x/y', 'b-c', 'constructor');
const noise = pieces(
  ...'a1 :#"\',[]{}&*!|>%@`\\-?\t~é',
  ': ',
  ' #',
  '---',
  '\u0085',
  '\u00a0',
  '\u2028',
  '\u3000',
  '\ufeff',
  '語',
  '—',
);
const scalar = fc.oneof(
  word,
  fc.tuple(word, noise).map((parts) => parts.join('')),
  noise.map((text) => `"${text}"`),
  noise.map((text) => `'${text}'`),
  noise,
);
const value = fc.oneof(
  scalar,
  fc.array(scalar, { maxLength: 3 }).map((items) => `[${items.join(', ')}]`),
);
const line = fc
  .tuple(word, fc.constantFrom(': ', ': ', ':  ', ':'), value, fc.constantFrom('', '', ' ', ' # a: b', '\n'))
  .map((parts) => `${parts.join('')}\n`);

describe('front matter of plain lines', () => {
  it('reads texts and lists', () => {
    assert.deepEqual(flatHeaderOf('last-reviewed: 2025-02-30\ntags: [db, "a, b"]\ntitle: "A: b"\nempty:\n'), {
      'last-reviewed': '2025-02-30',
      tags: ['db', 'a, b'],
      title: 'A: b',
      empty: '',
    });
  });

  it('leaves escapes, nesting and repeated keys to the YAML parser', () => {
    for (const header of ["a: 'b''c'\n", 'a:\n  - b\n', 'a: b\n  c\n', 'a: b\na: c\n', 'a: b: c\n'])
      assert.equal(flatHeaderOf(header), undefined, header);
  });

  it('never reads a header otherwise than the YAML parser does', () => {
    let read = 0;
    fc.assert(
      fc.property(fc.array(line, { minLength: 1, maxLength: 2 }), (lines) => {
        const data = flatHeaderOf(lines.join(''));
        if (!data) return;
        read += 1;
        assert.deepEqual(data, parse(lines.join(''), { schema: 'failsafe' }));
      }),
      runs(81, 3000),
    );
    assert.ok(read > 100, `only ${read} headers were plain`);
  });
});
