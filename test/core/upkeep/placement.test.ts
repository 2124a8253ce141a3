import assert from 'node:assert/strict';
import fc from 'fast-check';
import MarkdownIt from 'markdown-it';
import { applyEdits, type TextEdit } from '../../../src/core/base/edits';
import { parseDocument } from '../../../src/core/markdown/parse';
import { entryEdit } from '../../../src/core/upkeep/addEntry/entryEdit';
import { placesOf } from '../../../src/core/upkeep/addEntry/places';
import { runs } from '../../support/properties';

const PIECES = [
  '## Notes',
  '## Recent Changes',
  '### 2026-01-01',
  '### 2026-01-02',
  'Words.',
  '- 2026-01-01 one',
  '- 2026-01-02 two:',
  '  - detail',
  '1. first',
  '    indented',
  '> - quoted',
  '| A |\n| - |',
  '---',
  '```',
  '<!-- open',
  '<!-- two\nlines -->',
  '<pre>',
  '<div>',
  '[link]: a.md',
];

/** The page as a reader of the preview sees it, by a parser that the product has not tuned. */
const shown = (text: string) =>
  new MarkdownIt({ html: true }).render(text).replace(/<!--[^]*?(?:-->|$)/g, '');
const wordsOf = (html: string) => html.replace(/<[^<>]*>/g, ' ').match(/\S+/g) ?? [];

describe('lines that are added to any page', () => {
  const pages = fc
    .tuple(
      fc.array(fc.tuple(fc.constantFrom(...PIECES), fc.constantFrom('\n', '\n\n')), { maxLength: 9 }),
      fc.constantFrom('\n', '\r\n'),
    )
    .map(([pieces, ending]) => `# Page\n\n${pieces.flat().join('')}`.replaceAll('\n', ending));

  function assertShown(page: string, edit: TextEdit, added: RegExp) {
    const after = shown(applyEdits(page, [edit]));
    assert.match(after, /<li>\s*(?:<p>)?Zebra\s*<\//);
    const others = (html: string) => wordsOf(html).filter((word) => !added.test(word));
    assert.deepEqual(others(after), others(shown(page)));
  }

  it('show as an item, and leave the rest as it reads', () => {
    let placed = 0;
    const property = fc.property(pages, (page) => {
      const document = parseDocument(page);
      const edits = [...placesOf(document), 'Added']
        .map((place) => entryEdit(document, place, 'Zebra'))
        .filter((edit) => typeof edit === 'object');
      for (const edit of edits) assertShown(page, edit, /^(?:Zebra|Added)$/);
      placed += edits.length;
    });
    fc.assert(property, runs(7, 400));
    assert.ok(placed > 400, String(placed));
  });
});
