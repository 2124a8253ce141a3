import assert from 'node:assert/strict';
import fc from 'fast-check';
import MarkdownIt from 'markdown-it';
import { blockParser } from '../../../src/core/markdown/blockParser';
import { runs } from '../../support/properties';

const PIECES = [
  ' ',
  '  ',
  '\t',
  '\n',
  '\n\n',
  '\r\n',
  'a',
  '- ',
  '1. ',
  '> ',
  '# ',
  '```',
  '---',
  '|a|b|',
  '|-|-|',
  '<p>',
  '=',
  '*',
  '**',
  '`',
  '[x] ',
  '[a]: b',
  ':-',
  '|',
  '    ',
];

describe('the block parser', () => {
  it('finds the blocks that markdown-it finds unaided', () => {
    const unaided = new MarkdownIt({ html: true }).disable('strip_references');
    const blocksOf = (parser, text: string) =>
      parser
        .parse(text, {})
        .map(({ type, level, map, content, info }) => ({ type, level, map, content, info }));
    fc.assert(
      fc.property(fc.array(fc.constantFrom(...PIECES), { maxLength: 40, size: 'max' }), (pieces) => {
        const text = pieces.join('');
        assert.deepEqual(blocksOf(blockParser, text), blocksOf(unaided, text));
      }),
      runs(82, 1000),
    );
  });
});
