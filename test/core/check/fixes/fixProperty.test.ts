import assert from 'node:assert/strict';
import fc from 'fast-check';
import MarkdownIt from 'markdown-it';
import { parse as parseShell } from 'unbash';
import { load as parseYaml } from 'js-yaml';
import { applyEdits } from '../../../../src/core/base/edits';
import { textAfter } from '../../../../src/core/changes/plan';
import { checkProject } from '../../../../src/core/check/check';
import { planSafeFixes } from '../../../../src/core/check/fix';
import type { Project } from '../../../../src/core/project/project';
import { openProject } from '../../../../src/node/project';
import { packageJson, TECH } from '../../../support/expectations';
import { runs } from '../../../support/properties';
import { Repository, source } from '../../../support/repository';

/** What the files `src/part0.js`, `src/part1.js` and so on are renamed to. */
const NEW_NAMES = [
  'gate',
  '(auth)/gate',
  '[id]',
  '__init__',
  'a b',
  'r&d',
  "it's",
  'a;b',
  '$slug',
  '~~a~~',
  'c#',
  'x'.repeat(30),
];

const slugOf = (heading: string) =>
  heading
    .toLowerCase()
    .replace(/[^\w -]/g, '')
    .replaceAll(' ', '-');

const fenced = (language: string, ...rows: string[]) => [`\`\`\`${language}`, ...rows, '```'].join('\n');

const FORMS: ((name: string) => string)[] = [
  (name) => `The job is in src/${name} today.`,
  (name) => `A ~~ or a _ or a \` stands before src/${name} here_.`,
  (name) => `- \`src/${name}\` runs\n  - **src/${name}**\n- \`node src/${name}\``,
  (name) => `> See [${name}](../src/${name}) and ![it](../src/${name} "Title").`,
  (name) => `See [it][${slugOf(name)}].\n\n[${slugOf(name)}]: ../src/${name}`,
  (name) => `| File | Use |\n| - | - |\n| \`src/${name}\` | src/${name} |`,
  (name) => `## Part \`src/${name}\``,
  (name) => `## Module src/${name}\n\n[Up](#${slugOf(`Module src/${name}`)})`,
  (name) => fenced('sh', `node src/${name} --fast`),
  (name) => fenced('yaml', `# src/${name}`, 'retries: 3'),
  (name) => fenced('mermaid', 'graph TD', `  A[src/${name}] --> B["src/${name}"]`),
  (name) =>
    fenced('', '┌──────────────────────┐', `│ ${`src/${name}`.padEnd(21)}│`, '└──────────────────────┘'),
  (name) => fenced('', 'src/', '├── main.js', `└── ${name}  # runs`),
  () => 'A par\u00adcel, and [a link](../src/ma\u00adin.js).',
];

const markdown = new MarkdownIt({ html: true });

/** Written apart from the product's own checks: what each kind of code must still be. */
function shapeOfCode(language: string, code: string): unknown {
  if (language === 'yaml') return parseYaml(code);
  if (language === 'json') return typeof JSON.parse(code);
  if (language === 'sh')
    return JSON.stringify(parseShell(code), (key, value) =>
      /^(?:pos|end|text|value)$/.test(key) ? undefined : value,
    );
  if (language === 'mermaid') return code.replace(/\["[^"]*"\]|\[[\w./ -]+\]/g, '[]');
  return code
    .split('\n')
    .map((row) => (row.startsWith('│') ? row.length : /^\W*/.exec(row)?.[0].replace(/[ -~]+$/, '')));
}

function structureOf(text: string) {
  return markdown.parse(text, {}).map(({ type, info, content, children }) => ({
    type,
    code: type === 'fence' && shapeOfCode(info, content),
    // A name may be put in a code span, which keeps it from being read as markup.
    inline: children
      ?.filter(
        (child) =>
          child.type !== 'text' &&
          !(
            child.type === 'code_inline' &&
            /^[^`]*\.js$/.test(child.content) &&
            !child.content.includes('before')
          ),
      )
      .map((child) => child.type),
    commands: children
      ?.filter((child) => child.type === 'code_inline' && child.content.startsWith('node '))
      .map((child) => shapeOfCode('sh', child.content)),
  }));
}

describe('the fixes of any page', () => {
  let repository: Repository;
  let project: Project;
  before(() => {
    const files = (nameOf: (name: string, at: number) => string) =>
      Object.fromEntries(NEW_NAMES.map((name, at) => [`src/${nameOf(name, at)}.js`, source(`part${at}_`)]));
    const old = files((_, at) => `part${at}`);
    repository = new Repository(
      {
        ...old,
        [TECH]: '# Tech\n',
        'src/main.js': source('main'),
        'src/gone.js': source('gone'),
        'package.json': packageJson({ dependencies: { react: '^18.2.0', zustand: '^4.0.0' } }),
      },
      {
        ...Object.fromEntries(Object.keys(old).map((file) => [file, null])),
        ...files((name) => name),
        'src/gone.js': null,
        'src/ma\u00adin.js': '',
        'package.json': packageJson({ dependencies: { react: '^18.2.0' } }),
      },
    );
    project = openProject(repository.root);
  });

  const withPage = (text: string) => project.withDrafts(new Map([[TECH, text]]));

  /** Whether each link leads somewhere. */
  function linksOf(text: string) {
    const tokens = markdown.parse(text, {});
    const anchors = tokens.flatMap(({ type }, at) =>
      type === 'heading_open' ? `#${slugOf(tokens[at + 1].content)}` : [],
    );
    return tokens
      .flatMap(({ children }) => children ?? [])
      .flatMap((token) => token.attrGet('href') ?? token.attrGet('src') ?? [])
      .map((target) => decodeURIComponent(String(target)))
      .map((target) => ({
        target,
        works: anchors.includes(target) || repository.has(`memory-bank/${target}`),
      }));
  }

  const pageOf = (block: fc.Arbitrary<string>, between: string) =>
    fc
      .tuple(fc.array(block, { minLength: 1, maxLength: 6 }), fc.constantFrom('\n', '\r\n'))
      .map(([blocks, ending]) => `# Tech\n\n${blocks.join(between)}\n`.replaceAll('\n', ending));

  it("keep every block's structure and every link, where they are safe", async () => {
    const block = fc
      .tuple(fc.constantFrom(...FORMS), fc.nat(NEW_NAMES.length - 1))
      .map(([form, at]) => form(`part${at}.js`));
    let changed = 0;
    const property = fc.asyncProperty(pageOf(block, '\n\n'), async (text) => {
      const [fixed = text] = (await planSafeFixes(withPage(text))).changes.map(textAfter);
      changed += Number(fixed !== text);
      assert.deepEqual(structureOf(fixed), structureOf(text));
      const before = linksOf(text);
      linksOf(fixed).forEach(({ target, works }, at) =>
        assert.ok(works || (!before[at].works && target === before[at].target), `${target} is broken`),
      );
    });
    const settings = runs(11, 150);
    await fc.assert(property, settings);
    assert.ok(changed > settings.numRuns / 2);
  });

  it('leave every other block as it was, where they remove a line', async () => {
    const opening = fc.constantFrom(
      '',
      '- ',
      '- ',
      '  - ',
      '    - ',
      '1. ',
      '2. ',
      '   1. ',
      '   2. ',
      '> ',
      '- - ',
      '  ',
    );
    const line = fc.oneof(
      {
        weight: 4,
        arbitrary: fc
          .tuple(opening, fc.constantFrom('`src/gone.js`', 'Parts'))
          .map((parts) => parts.join('')),
      },
      fc.constantFrom('', '', '---', '## More', '| A |\n| - |', '| `src/gone.js` |', '| b |'),
      fc
        .shuffledSubarray(['"react": "^18.2.0"', '"zustand": "^4.0.0"'], { minLength: 1 })
        .map((entries) => fenced('json', '{', entries.join(',\n'), '}')),
    );
    const blocksOf = (text: string, leftOut?: number) =>
      markdown
        .parse(text, {})
        .filter(
          ({ type, map }) =>
            /inline|fence|code_block|hr/.test(type) && (type === 'fence' || map?.[0] !== leftOut),
        )
        .filter(({ map }) => map)
        .map(({ type, level, info, content }) => [
          level,
          type === 'fence' ? shapeOfCode(info, content) : content,
        ]);
    let removals = 0;
    const property = fc.asyncProperty(pageOf(line, '\n'), async (text) => {
      for (const { line, fixes } of (await checkProject(withPage(text))).findings) {
        for (const { edits } of fixes.filter(({ title }) => title.template === 'Remove this line')) {
          removals += 1;
          assert.deepEqual(blocksOf(applyEdits(text, edits)), blocksOf(text, line - 1));
        }
      }
    });
    await fc.assert(property, runs(12, 300));
    assert.ok(removals > 30);
  });
});
