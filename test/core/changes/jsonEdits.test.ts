import assert from 'node:assert/strict';
import fc from 'fast-check';
import { addItem, removeAt, setMember, valueAt } from '../../../src/core/changes/jsonEdits';
import { runs } from '../../support/properties';

const plain = (value: unknown) => JSON.parse(JSON.stringify(value));

describe('JSON edits', () => {
  it('add after the last entry and its comment, in the style of the file', () => {
    assert.equal(
      setMember('{\r\n\t"a": 1 // one\r\n}', ['b', 'c'], [2]),
      '{\r\n\t"a": 1, // one\r\n\t"b": {\r\n\t\t"c": [\r\n\t\t\t2\r\n\t\t]\r\n\t}\r\n}',
    );
    assert.equal(addItem('{ "a": [1] }', ['a'], { b: 2 }), '{ "a": [1, {"b":2}] }');
    assert.equal(setMember('{\n  "a": 1,\n}', ['b'], 2), '{\n  "a": 1,\n  "b": 2,\n}');
  });

  it('refuse broken text, and a value of another kind in the way', () => {
    for (const text of ['{ "a": ', '[]', '{ "a": 3 }'])
      assert.equal(setMember(text, ['a', 'b'], 1), undefined);
    assert.equal(addItem('{ "a": {} }', ['a'], 1), undefined);
  });

  it('keep the comments around an entry that they remove', () => {
    assert.equal(
      removeAt('{\n  // first\n  "a": 1, // mine\n  "b": 2\n}', ['a']),
      '{\n  // first\n   // mine\n  "b": 2\n}',
    );
    assert.equal(removeAt('{\n  "a": 1, // one\n  "b": 2 }', ['b']), '{\n  "a": 1 // one\n   }');
  });

  it('are taken back to the byte, whatever the layout', () => {
    const gap = fc.constantFrom('', ' ', '\n  ', '\r\n\t', ' /* , } */ ', ' // , ]\n  ');
    const list = fc.tuple(fc.array(fc.tuple(gap, gap), { minLength: 1, maxLength: 3 }), fc.boolean(), gap);
    const property = fc.property(list, fc.boolean(), ([entries, trailingComma, end], isList) => {
      const rows = entries.map(
        ([before, after], at) => `${before}${isList ? '' : `"k${at}": `}${at}${after}`,
      );
      const inner = rows.join(',') + (trailingComma ? ',' : '') + end;
      const text = `{ "x": ${isList ? `[${inner}]` : `{${inner}}`} }`;
      const at = ['x', isList ? entries.length : 'ours'];
      const added = (isList ? addItem(text, ['x'], { a: [1] }) : setMember(text, ['x', 'ours'], { a: [1] }))!;
      assert.deepEqual(plain(valueAt(added, at)), { a: [1] });
      assert.equal(removeAt(added, at), text);
    });
    fc.assert(property, runs(11, 500));
  });
});
