import assert from 'node:assert/strict';
import { applyEdits } from '../../../../src/core/base/edits';
import { inEnglish } from '../../../../src/core/base/message';
import { checkProject } from '../../../../src/core/check/check';
import type { Project } from '../../../../src/core/project/project';
import { openProject } from '../../../../src/node/project';
import { ACTIVE, packageJson, TECH } from '../../../support/expectations';
import { lines, Repository, source } from '../../../support/repository';

const fenced = (language: string, ...rows: string[]) => [`\`\`\`${language}`, ...rows, '```'];

/** The rows of a page with one finding, and the rows after its removal. None means that no removal is offered. */
const CASES: [string, string[], string[]?][] = [
  ['an item', ['- `src/main.ts`', '- `src/gone.ts`: parses and sums'], ['- `src/main.ts`']],
  ['a labelled item', ['## Stack', '- **State:** Zustand', '- React'], ['## Stack', '- React']],
  ['a link', ['- [Sums](../src/gone.ts): sums', '- Other'], ['- Other']],
  ['the last step', ['1. Start', '2. `src/gone.ts`'], ['1. Start']],
  [
    'a row',
    ['| A | B |', '|-|-|', '| `src/gone.ts` | sums |', '| b | c |'],
    ['| A | B |', '|-|-|', '| b | c |'],
  ],

  ['a line with a true path too', ['- `src/gone.ts` calls `src/main.ts`']],
  ['a line with a true dependency too', ['## Stack', '- Zustand, React']],
  ['a line with a second sentence', ['- `src/gone.ts` sums. Tokens last an hour.']],
  ['a line with a second clause', ['- `src/gone.ts` sums and the server rounds']],
  ['a line that only cites the file', ['- Tokens last an hour (`src/gone.ts`)']],
  ['a line of which only the version is wrong', ['## Stack', '- React 17']],
  ['a line about a file that was renamed', ['- `src/guard.ts` checks requests']],
  [
    'a row about something else',
    ['| A | B | C |', '|-|-|-|', '| Sums | `src/gone.ts` | daily |', '| b | c | d |'],
  ],

  ['an item with items under it', ['- `src/gone.ts`', '  - sums']],
  ['an item with HTML under it', ['- `src/gone.ts`', '', '  <img alt="sums">']],
  ['an item that opens two lists', ['- - `src/gone.ts`', '  - sums']],
  ['the first of nested steps', ['- Steps', '  1. `src/gone.ts`', '  2. Round']],
  ['all that a lead-in introduces', ['The parts:', '- `src/gone.ts`']],
  ['an item between a paragraph and a rule', ['Parts', '- `src/gone.ts`', '---']],
  ['the only row', ['| A |', '|-|', '| `src/gone.ts` |']],
  ['a definition that a link needs', ['[Sums][s]', '', '[s]: ../src/gone.ts']],

  [
    'the last entry of a tree',
    fenced('', 'src/', '├── main.ts', '├── ui/', '│   └── list.ts', '└── gone.ts  # sums'),
    fenced('', 'src/', '├── main.ts', '└── ui/', '    └── list.ts'),
  ],
  [
    'a folder of a tree, with all that is drawn under it',
    fenced('', 'src/', '|-- main.ts', '`-- jobs/', '    |-- run.ts', '    `-- ...'),
    fenced('', 'src/', '`-- main.ts'),
  ],
  ["a file in a folder's comment", fenced('', 'src/', '├── main.ts', '└── ui/  # list.ts, gone.ts')],
  ['a node of a chart', fenced('mermaid', 'graph TD', '  A[src/gone.ts] --> B', '  A --> C')],
  [
    'the last entry of a JSON object',
    fenced('json', '{ "dependencies": {', '  "react": "^18.2.0",', '  "zustand": "^4.0.0"', '} }'),
    fenced('json', '{ "dependencies": {', '  "react": "^18.2.0"', '} }'),
  ],
  ['a line that closes a JSON object', fenced('json', '{ "dependencies": {', '  "zustand": "^4.0.0" } }')],
  [
    'a command, with its comment',
    fenced('sh', '# Fill', 'npm run seed', '', '# Check', 'npm test'),
    fenced('sh', '', '# Check', 'npm test'),
  ],
  ['a chain of commands', fenced('sh', 'npm run seed && npm test', 'ls')],
  ['a command that goes on', fenced('sh', 'npm run seed \\', '--all', 'ls')],
  ['the body of a branch', fenced('sh', 'if true; then', '  npm run seed', 'fi')],
  ['all of a code block', fenced('sh', 'npm run seed')],
  ['the head of a function', fenced('ts', 'function sumParcels() {', '  return 1;', '}')],
];

describe('Remove this line', () => {
  let project: Project;
  before(() => {
    const { root } = new Repository(
      {
        [TECH]: '# Tech\n',
        [ACTIVE]: '# Active\n',
        'package.json': packageJson({
          scripts: { test: 'x', seed: 'x' },
          dependencies: { react: '^18.2.0', zustand: '^4.0.0' },
        }),
        'src/main.ts': source('main'),
        'src/guard.ts': source('guard'),
        'src/ui/list.ts': source('list'),
        'src/jobs/run.ts': source('run'),
        'src/gone.ts': `${source('gone')}export function sumParcels() {}\n`,
      },
      {
        'package.json': packageJson({ scripts: { test: 'x' }, dependencies: { react: '^18.2.0' } }),
        'src/guard.ts': null,
        'src/gate.ts': source('guard'),
        'src/gone.ts': null,
        'src/jobs': null,
      },
    );
    project = openProject(root);
  });

  async function findingOf(text: string, file = TECH) {
    const { findings } = await checkProject(project.withDrafts(new Map([[file, text]])));
    const own = findings.filter(({ rule }) => /^(?:stale|done)-/.test(rule));
    assert.equal(own.length, 1, own.map(({ message }) => inEnglish(message)).join());
    return own[0];
  }

  async function afterRemoval(text: string, file = TECH) {
    const removal = (await findingOf(text, file)).fixes.find(({ title }) => /^Remove/.test(title.template));
    return removal && applyEdits(text, removal.edits);
  }

  for (const [name, before, after] of CASES) {
    it(`${after ? 'takes out' : 'is not offered for'} ${name}`, async () => {
      for (const ending of ['\n', '\r\n']) {
        const page = (rows: string[]) => lines('# Tech', '', ...rows).replaceAll('\n', ending);
        assert.equal(await afterRemoval(page(before)), after && page(after));
      }
    });
  }

  it('takes out a step that is done, unless it asks for more', async () => {
    const page = (step: string) => `# Active\n\n## Next steps\n\n${step}- [ ] Ship\n`;
    assert.equal(await afterRemoval(page('- [ ] Create `src/main.ts`\n'), ACTIVE), page(''));
    assert.equal(await afterRemoval(page('- [ ] Create `src/main.ts`. Then test it.\n'), ACTIVE), undefined);
  });

  it('comes before a lookalike, which is called a guess', async () => {
    const { fixes } = await findingOf(lines('# Tech', '', '- `src/mains.ts` starts it'));
    assert.deepEqual(
      fixes.map(({ title, safe }) => [inEnglish(title), safe]),
      [
        ['Remove this line', false],
        ['Change src/mains.ts → src/main.ts (a guess)', false],
      ],
    );
  });
});
