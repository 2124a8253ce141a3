import assert from 'node:assert/strict';
import fc from 'fast-check';
import { applyEdits } from '../../../src/core/base/edits';
import { findBlock, removeBlock, writeBlock } from '../../../src/core/changes/managedBlock';
import { runs } from '../../support/properties';

const write = (text: string, body = 'Read the bank.\n\nThen work.') =>
  applyEdits(text, writeBlock(text, body).edits);
const remove = (text: string) => applyEdits(text, removeBlock(text).edits);

const BLOCK = write('');
const [BEGIN = ''] = BLOCK.split('\n');
const END = '<!-- memory-bank:end -->';

function assertLeftAlone(text: string, obstacle: string) {
  assert.deepEqual(writeBlock(text, 'New'), { edits: [], obstacle });
  assert.deepEqual(removeBlock(text), { edits: [], obstacle });
}

describe('managed blocks', () => {
  it('carries the version and a hash that ignores line endings', () => {
    assert.match(BEGIN, /^<!-- memory-bank:begin v=2 hash=[0-9a-f]{8} by=[\d.]+ -->$/);
    const checkedOutOnWindows = BLOCK.replaceAll('\n', '\r\n');
    assert.equal(findBlock(checkedOutOnWindows).state, 'intact');
    assert.equal(write(checkedOutOnWindows), checkedOutOnWindows);
  });

  it("uses the file's line endings", () => {
    assert.equal(write('Mine\r\n'), `Mine\r\n\r\n${BLOCK.replaceAll('\n', '\r\n')}`);
    assert.doesNotMatch(write(write('Mine\r\n'), 'One\nTwo'), /[^\r]\n/);
  });

  it('upgrades a block where it stands', () => {
    assert.equal(write(`Above\n${BLOCK}Below`, 'New'), `Above\n${write('', 'New')}Below`);
  });

  it('keeps text that was added around the block when removing it', () => {
    assert.equal(remove(`${write('Above\n')}\nBelow\n`), 'Above\n\nBelow\n');
    assert.equal(remove(`Above\n${BLOCK}Below\n`), 'Above\nBelow\n');
  });

  it('leaves an edited block alone', () => {
    assertLeftAlone(BLOCK.replace('Then work.', 'Then work.\nMy own line.'), 'edited');
    assertLeftAlone(BLOCK.replace(END, `${END} my words`), 'edited');
    assertLeftAlone(BLOCK.replace(BEGIN, `${BEGIN} my words`), 'edited');
    assertLeftAlone(`<!-- memory-bank:begin -->\nMine\n${END}\n`, 'edited');
  });

  describe('in parts', () => {
    const inParts = (text: string, ...parts: string[]) => applyEdits(text, writeBlock(text, parts).edits);
    const TWO = inParts('', 'Read the bank.\n\nThen work.', 'Ask first.');
    const [PART] = /^.*memory-bank:part.*$/m.exec(TWO)!;

    it('keeps the first marker when a part comes, changes or goes', () => {
      assert.ok(TWO.startsWith(BEGIN));
      assert.equal(inParts(BLOCK, 'Read the bank.\n\nThen work.', 'Ask first.'), TWO);
      assert.match(inParts(TWO, 'Read the bank.\n\nThen work.', 'Test.'), /-->\n\nTest\.\n/);
      assert.equal(write(TWO), BLOCK);
    });

    it('is read with any line ending, and removed whole', () => {
      for (const ending of ['\n', '\r\n', '\r']) {
        const saved = `Mine\n\n${TWO}`.replaceAll('\n', ending);
        assert.equal(inParts(saved, 'Read the bank.\n\nThen work.', 'Ask first.'), saved);
        assert.equal(remove(saved), `Mine${ending}`);
      }
    });

    it('is left alone after an edit to any part or marker', () => {
      for (const [from, to] of [
        ['Then work.', 'Then rest.'],
        ['Ask first.', 'Ask first.\nMy own line.'],
        [PART, `My own line.\n${PART}`],
        [PART, `${PART} my words`],
        [PART, ''],
      ])
        assertLeftAlone(TWO.replace(from, to), 'edited');
    });
  });

  it('leaves a newer format alone', () => {
    assertLeftAlone(BLOCK.replace('v=2', 'v=3 mode=x'), 'newer');
  });

  it('leaves broken and duplicated markers alone', () => {
    for (const text of [`${BEGIN}\nMine\n`, `Mine\n${END}\n`, `${END}\nMine\n${BEGIN}\n`, BLOCK + BLOCK]) {
      assertLeftAlone(text, 'broken');
    }
    assertLeftAlone(`${BEGIN}\nMine\n${BLOCK}`, 'broken');
  });

  it('takes markers in code for examples', () => {
    const examples = [
      `\`\`\`md\n${BLOCK}\`\`\`\n`,
      `~~~\n\`\`\`\n${BLOCK}~~~\n`,
      `\`\`\`\`\n\`\`\`\n${BLOCK}\`\`\`\n\`\`\`\`\n`,
      `    ${BEGIN}\n`,
      `Look for \`${END}\`.\n`,
    ];
    for (const example of examples) {
      assert.equal(remove(example), example);
      assert.equal(write(example), `${example}\n${BLOCK}`);
    }
  });

  it('does not write into a fence that is never closed', () => {
    assert.deepEqual(writeBlock('```sh\nmake\n', 'New'), { edits: [], obstacle: 'open-fence' });
  });

  describe('on generated files', () => {
    const options = runs(20_261_225, 500);
    const fileOf = (...pieces: string[]) =>
      fc.array(fc.constantFrom(...pieces), { maxLength: 14 }).map((parts) => parts.join(''));
    const PLAIN = [
      'word',
      '日本語',
      '😀',
      ' ',
      '\t',
      '\n',
      '\n',
      '\r\n',
      '\r',
      '\u2028',
      '<!-- note -->',
      '# ',
    ];
    const anyFile = fileOf(...PLAIN, '\n```\n', '\n~~~\n', `\n${BEGIN}\n`, `\n${END}\n`, `\n${BLOCK}`);

    it('removes exactly what it added, also after an upgrade', () => {
      fc.assert(
        fc.property(fileOf(...PLAIN), (text) => {
          const written = write(text);
          assert.ok(written.startsWith(text));
          assert.equal(findBlock(written).state, 'intact');
          assert.equal(remove(written), text);
          assert.equal(remove(write(written, 'Other')), text);
        }),
        options,
      );
    });

    it('changes nothing the second time', () => {
      fc.assert(
        fc.property(anyFile, (text) => {
          assert.deepEqual(writeBlock(write(text, 'New'), 'New').edits, []);
          assert.deepEqual(removeBlock(remove(text)).edits, []);
        }),
        options,
      );
    });

    it("never costs a word of the user's", () => {
      const wordsOf = (text: string) => text.match(/word|日本語|😀|note/gu);
      fc.assert(
        fc.property(anyFile, (text) => {
          assert.deepEqual(wordsOf(write(text, 'New')), wordsOf(text));
          assert.deepEqual(wordsOf(remove(text)), wordsOf(text));
        }),
        options,
      );
    });
  });
});
