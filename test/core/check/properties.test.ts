import assert from 'node:assert/strict';
import fc from 'fast-check';
import { estimateTokenCount } from 'tokenx';
import { applyEdits } from '../../../src/core/base/edits';
import { inEnglish } from '../../../src/core/base/message';
import { lineRange, lineStartsOf, positionAt } from '../../../src/core/base/range';
import { estimateTokens } from '../../../src/core/base/tokens';
import { checkProject } from '../../../src/core/check/check';
import { claimsOf } from '../../../src/core/claims/judge/stances';
import { KINDS } from '../../../src/core/claims/kinds/kinds';
import { ancestorsOf } from '../../../src/core/markdown/outline';
import { parseDocument } from '../../../src/core/markdown/parse';
import { spansOf } from '../../../src/core/markdown/spans';
import type { Project } from '../../../src/core/project/project';
import { openProject } from '../../../src/node/project';
import { PROGRESS, packageJson, TECH } from '../../support/expectations';
import { runs } from '../../support/properties';
import { Folder, Repository, source } from '../../support/repository';

const OPENINGS = [
  '',
  '',
  '- ',
  '  - ',
  '\t- ',
  '> ',
  '1. ',
  '- [ ] ',
  '- [x] ',
  '## ',
  '# ',
  '| ',
  '├── ',
  '    ',
];
const WORDS = [
  ...[
    '`src/guard.ts`',
    'src/guard.ts',
    '[it](../src/guard.ts)',
    '`src/gone.ts`',
    'src/',
    'gone.ts',
    'React 17',
  ],
  ...[
    '`npm run seed`',
    '`sumParcels`',
    'Next steps',
    'History',
    'uses',
    'was',
    'and:',
    '**Bold**',
    '~~',
    '`',
    '|',
  ],
  ...['日本語。', '😀', '\u200b', '<!--', '-->', '2024-03-04', 'key: value'],
];
const WHOLE_LINES = ['', '', '```', '---', '===', '|---|---|', '[ref]: ../src/gone.ts'];

const line = fc.oneof(
  { weight: 1, arbitrary: fc.constantFrom(...WHOLE_LINES) },
  {
    weight: 3,
    arbitrary: fc
      .tuple(
        fc.constantFrom(...OPENINGS),
        fc.array(fc.constantFrom(...WORDS), { minLength: 1, maxLength: 4 }),
      )
      .map(([opening, words]) => opening + words.join(' ')),
  },
);
const rows = fc.array(line, { maxLength: 14, size: 'max' });
const ending = fc.constantFrom('\n', '\n', '\r\n', '\r');
const page = fc.tuple(rows, ending).map(([all, end]) => all.join(end));
const anyText = fc.oneof(page, fc.string({ unit: 'binary' }));

describe('any page', () => {
  it('has blocks in order, whose ranges hold their text and their spans', () => {
    const property = fc.property(anyText, (text) => {
      const { blocks, lineStarts } = parseDocument(text);
      let end = 0;
      for (const block of blocks) {
        assert.ok(end <= block.range.start && block.range.start <= block.range.end);
        assert.equal(text.slice(block.range.start, block.range.end), block.text);
        assert.ok(positionAt(lineStarts, block.range.start).line >= block.line);
        end = block.range.end;
        for (const span of block.spans) assert.ok(block.range.start <= span.start && span.end <= end);
      }
    });
    fc.assert(property, runs(1, 500));
  });

  it('has a position for each offset, which leads back to it', () => {
    const property = fc.property(anyText, fc.nat(), (text, pick) => {
      const [starts, offset] = [lineStartsOf(text), pick % (text.length + 1)];
      const { line, column } = positionAt(starts, offset);
      assert.equal(starts[line - 1] + column - 1, offset);
      const { start, end } = lineRange(text, starts, line);
      assert.equal(text.slice(start, end), text.split(/\r\n?|\n/)[line - 1]);
    });
    fc.assert(property, runs(2, 500));
  });

  it('has as many tokens counted in parts as counted whole', () => {
    fc.assert(
      fc.property(anyText, (text) => estimateTokens(text) === estimateTokenCount(text)),
      runs(3, 500),
    );
  });

  it('has the tokens that the library counts, in any mix of words, numbers, marks and spaces', () => {
    const unit = fc.constantFrom(..."aA1'.-`\\]^ \t\n\r\u00a0é語、яЁ\x01", 'word', 'слово', '123', '...');
    const property = fc.property(fc.string({ unit, maxLength: 25, size: 'max' }), (text) =>
      assert.equal(estimateTokens(text), estimateTokenCount(text)),
    );
    fc.assert(property, runs(5, 5000));
  });

  it('has no endless chain of lists that lead in to each other', () => {
    const { blocks } = parseDocument('- a:\n* b:\n'.repeat(100));
    assert.equal(blocks[1].parent, blocks[0]);
    assert.ok(blocks.every((block) => ancestorsOf(block).length <= 20));
  });

  it('has the code spans that the full inline parser finds', () => {
    const text = fc.string({ unit: fc.constantFrom(...'```  ab*_[]!&~(\n'), maxLength: 30 });
    // A `<` rules the shortcut out.
    const property = fc.property(text, (words) =>
      assert.deepEqual(spansOf(words, 0), spansOf(`${words} <`, 0)),
    );
    fc.assert(property, runs(9, 2000));
  });

  it('has the same claims after an edit as when it is read afresh', () => {
    const project = openProject(new Folder({}).root);
    const edit = fc.tuple(fc.nat(14), fc.nat(2), fc.array(line, { maxLength: 2 }));
    const role = fc.constantFrom('tech' as const, 'progress' as const);
    const property = fc.property(rows, edit, role, (before, [at, count, added], role) => {
      const text = before.toSpliced(at, count, ...added).join('\n');
      const read = (path: string, text: string) => {
        const page = { path, role, document: parseDocument(text) };
        return KINDS.map((kind) => claimsOf(kind, project, page));
      };
      read(TECH, before.join('\n'));
      read(PROGRESS, '');
      assert.deepEqual(read(TECH, text), read(PROGRESS, text));
    });
    fc.assert(property, runs(4, 1000));
  });
});

describe('any page in a project', () => {
  let project: Project;
  before(() => {
    const { root } = new Repository(
      {
        [TECH]: '# Tech\n',
        'package.json': packageJson({ scripts: { seed: 'x' }, dependencies: { react: '^18.2.0' } }),
        'src/guard.ts': source('guard'),
        'src/gone.ts': `${source('gone')}export function sumParcels() {}\n`,
      },
      {
        'package.json': packageJson({ dependencies: { react: '^18.2.0' } }),
        'src/guard.ts': null,
        'src/gate.ts': source('guard'),
        'src/gone.ts': null,
      },
    );
    project = openProject(root);
  });

  async function findingsOf(text: string) {
    const { findings, notices } = await checkProject(project.withDrafts(new Map([[TECH, text]])));
    assert.deepEqual(notices.map(inEnglish), []);
    return findings.filter(({ file }) => file === TECH);
  }

  it('gets the same findings with any line ending', async () => {
    const placesOf = async (text: string) =>
      (await findingsOf(text)).map(({ rule, severity, line, column }) => [rule, severity, line, column]);
    const property = fc.asyncProperty(rows, ending, async (all, end) => {
      assert.deepEqual(await placesOf(all.join(end)), await placesOf(all.join('\n')));
    });
    await fc.assert(property, runs(5, 100));
  });

  it('gets fixes that lie within it, and safe ones that change only the name and end their finding', async () => {
    let safeFixes = 0;
    const property = fc.asyncProperty(page, async (text) => {
      const findings = await findingsOf(text);
      for (const { rule, fixes } of findings) {
        for (const { edits, safe } of fixes) {
          for (const { start, end } of edits) assert.ok(0 <= start && start <= end && end <= text.length);
          if (!safe) continue;
          safeFixes += 1;
          const fixed = applyEdits(text, edits);
          const essence = (each: string) => each.replaceAll('gate.ts', 'guard.ts').replaceAll('\u200b', '');
          assert.equal(essence(fixed), essence(text));
          const safeOf = (all: typeof findings) =>
            all.filter((each) => each.rule === rule && each.fixes.some((fix) => fix.safe));
          assert.ok(safeOf(await findingsOf(fixed)).length < safeOf(findings).length);
        }
      }
    });
    await fc.assert(property, runs(6, 100));
    assert.ok(safeFixes > 0);
  });
});
