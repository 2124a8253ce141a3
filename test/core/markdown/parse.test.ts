import assert from 'node:assert/strict';
import fc from 'fast-check';
import MarkdownIt from 'markdown-it';
import { allSections, ancestorsOf } from '../../../src/core/markdown/outline';
import { parseDocument } from '../../../src/core/markdown/parse';
import { runs } from '../../support/properties';
import { lines } from '../../support/repository';

function spansIn(text: string) {
  return parseDocument(text).blocks.flatMap(({ spans }) =>
    spans.map(({ kind, start, end }) => `${kind} ${text.slice(start, end)}`),
  );
}

describe('parsing a page', () => {
  it('nests sections, with their lines and ranges', () => {
    const text = lines(
      '---',
      'tags: [auth/session, db]',
      '---',
      '# One',
      '## **Two** `x` ##',
      'a',
      '',
      'Three',
      '-----',
      'b',
      '# Four',
    ).replaceAll('\n', '\r\n');
    const { sections, tags } = parseDocument(text);
    assert.deepEqual(tags, ['auth/session', 'db']);
    assert.deepEqual(
      allSections(sections).map(({ title, level, line }) => [title, level, line]),
      [
        ['One', 1, 4],
        ['Two x', 2, 5],
        ['Three', 2, 8],
        ['Four', 1, 11],
      ],
    );
    const { start, end } = sections[0].children[1].range;
    assert.equal(text.slice(start, end), 'Three\r\n-----\r\nb\r\n');
  });

  it('reads tasks from checkboxes and emoji', () => {
    const text = lines(
      '- [ ] a',
      '- [X] b',
      '- [~] c',
      '- ✅ d',
      '- **🚧 e**',
      '- f ✔️',
      '- [x](link.md)',
      '- plain',
      '',
      '⬜ g',
    );
    assert.deepEqual(
      parseDocument(text).blocks.flatMap(({ task, line }) =>
        task ? [[task.state, line, text.slice(task.mark.start, task.mark.end)]] : [],
      ),
      [
        ['open', 1, '[ ]'],
        ['done', 2, '[X]'],
        ['doing', 3, '[~]'],
        ['done', 4, '✅'],
        ['doing', 5, '🚧'],
        ['done', 6, '✔️'],
        ['open', 10, '⬜'],
      ],
    );
  });

  it('gives the source text of code, links and strike-through', () => {
    assert.deepEqual(
      spansIn(
        lines(
          '> - 日本 \\` `__init__.py` ``a`b`` [x](<my file.md> "t") ![i](a_(b).png) ~~gone~~ <https://a.invalid>',
          '',
          '| `a` | `a` [y](b.md) |',
          '|--|--|',
        ),
      ),
      [
        'code __init__.py',
        'code a`b',
        'link my file.md',
        'link a_(b).png',
        'struck gone',
        'code a',
        'code a',
        'link b.md',
      ],
    );
  });

  it('knows what introduces a block', () => {
    const { blocks } = parseDocument(
      lines('## Head', '**Bold**', '', 'Lead:', '- Outer', '  - Inner', '', 'Text', '', '- Later'),
    );
    const above = (text: string) =>
      ancestorsOf(blocks.find((block) => block.text === text)!).map((block) => block.text);
    assert.deepEqual(above('Inner'), ['Outer', 'Lead:', '**Bold**', 'Head']);
    assert.deepEqual(above('Later'), ['**Bold**', 'Head']);
  });

  it('finds the code spans that markdown-it renders, whatever surrounds them', () => {
    const line = fc.tuple(
      fc.constantFrom('', '- ', '  - ', '> ', '1. ', '## ', '\t'),
      fc.array(fc.constantFrom('`a.ts`', '``b``', 'text', '**', '[l](u)', '😀', '日本', '\\`'), {
        maxLength: 6,
      }),
    );
    const renderer = new MarkdownIt({ html: true });
    fc.assert(
      fc.property(fc.array(line, { maxLength: 8 }), fc.constantFrom('\n', '\r\n'), (rows, ending) => {
        const text = rows.map(([prefix, words]) => prefix + words.join(' ')).join(ending);
        const rendered = renderer
          .parse(text, {})
          .flatMap(({ children }) => children ?? [])
          .filter(({ type }) => type === 'code_inline');
        assert.deepEqual(
          spansIn(text).filter((span) => span.startsWith('code')),
          rendered.map(({ content }) => `code ${content}`),
        );
      }),
      runs(7, 500),
    );
  });
});

describe('front matter', () => {
  for (const opening of ['---js', '---javascript', '--- JS', '---\n---js']) {
    it(`never runs code after ${JSON.stringify(opening)}`, () => {
      const { frontMatter } = parseDocument(
        `${opening}\n{ a: (globalThis.frontMatterRan = true) }\n---\n# Title\n`,
      );
      assert.equal('frontMatterRan' in globalThis, false);
      assert.equal(frontMatter, undefined);
    });
  }

  it('keeps values as they were written', () => {
    assert.deepEqual(parseDocument('---\r\nv: 1.10\r\nday: 2025-02-30\r\n---\r\n').frontMatter?.data, {
      v: '1.10',
      day: '2025-02-30',
    });
  });

  it('reads an empty value as text, and a header with a control character in it', () => {
    assert.deepEqual(parseDocument('---\nempty:\ntitle: a\x1bb\n---\n').frontMatter?.data, {
      empty: '',
      title: 'a\uFFFDb',
    });
  });

  it('refuses a repeated key, and aliases that stand for a huge text', () => {
    const list = (item: string) => `[${Array(40).fill(item).join()}]`;
    const huge = `a: &a ${'x'.repeat(9000)}\nb: &b ${list('*a')}\nc: ${list('*b')}`;
    for (const header of ['a: 1\na: 2', huge])
      assert.equal(parseDocument(`---\n${header}\n---\n`).frontMatter, undefined);
  });

  it('takes an opening rule or broken YAML for body text', () => {
    for (const text of ['---\n# Title\n\nText\n\n---\n', '---\na: [\n---\n# Title\n', '---\n\n# Title\n']) {
      const { frontMatter, sections } = parseDocument(text);
      assert.equal(frontMatter, undefined);
      assert.ok(allSections(sections).some(({ title }) => title === 'Title'));
    }
  });
});
