// Checks pages and manifests that repeat one awkward piece of text. Prints the slowest as JSON, against prose.
import { checkProject } from '../src/core/check/check';
import { manifestFrom } from '../src/core/project/formerManifests';
import { contextOf } from '../src/core/recall/context/context';
import { openProject } from '../src/node/project';

const SIZE = 100_000;

const PIECES = [
  ...' \t\n\r`*_~[]()<>{}#-=|\\/.:@"\'$%&!+,;?^0aA。あ\u200b',
  ...['a ', 'a/', 'a.', 'a-', 'a_', 'aB', 'A_', '1.', '1 ', '../', '- ', '> ', '[a](', '![', '[a]:', '`a` '],
  ...['<a ', '<!--', '-->', '**a', '~~a', '```\n', '---\n', '# a\n', '- a\n', '|a|\n', '├── a/\n', 'a:\n'],
  ...[
    'npm run ',
    'a && ',
    'React 1',
    'http://',
    'a@b.',
    'key=',
    'token: ',
    '${',
    '2024-',
    '<<<<<<< a\n',
    'a \\\n',
  ],
];

/** Lines that each get a finding, or silence one. `%` is a number that differs. */
const ENTRIES = [
  '- `src/gone%.ts`',
  '- `gone%.ts`',
  '- `Gone%Service`',
  '- `left-pad%` 1.2.3',
  '- Redis',
  '- a%:\n* b%:',
  '## Part %\n[a](#b%)',
  '<!-- memory-bank-ignore -->\n- `src/gone%.ts`',
];

const SHAPES: Record<string, (text: string) => string> = {
  plain: (text) => `${text}!`,
  'in lines': (text) => text.replace(/[^]{3900}/g, '- a$&!\n'),
  'in code spans': (text) => text.replace(/[^]{3900}/g, '`a$&!`\n\n'),
  'in a fence': (text) => `~~~sh\n${text.replace(/[^]{3900}/g, 'a$&!\n')}`,
  'in a heading': (text) => `## a${text}!\n\n- \`src/a.ts\`\n`,
};

const MANIFESTS =
  `package.json pyproject.toml requirements.txt setup.py setup.cfg go.mod pom.xml build.gradle Gemfile
  Package.swift Podfile Dockerfile compose.yml Makefile justfile .tool-versions project.godot`.split(/\s+/);

const filled = (piece: string): string => piece.repeat(SIZE / piece.length);

async function measure(root: string, page: string): Promise<void> {
  const project = openProject(root);
  const times: { input: string; ms: number }[] = [];
  const time = async (input: string, work: () => Promise<unknown>): Promise<void> => {
    const started = performance.now();
    await work();
    times.push({ input, ms: performance.now() - started });
  };
  const check = (text: string) => () => contextOf(project.withDrafts(new Map([[page, text]])));
  await checkProject(project);
  await time(
    'prose',
    check(filled('- The `Basket` in `src/area0/basket.ts` uses React 18 and keeps orders.\n')),
  );
  for (const piece of PIECES) {
    for (const [shape, shaped] of Object.entries(SHAPES))
      await time(`${JSON.stringify(piece)} ${shape}`, check(shaped(filled(piece))));
    for (const name of MANIFESTS)
      await time(`${JSON.stringify(piece)} in ${name}`, () => manifestFrom(name, `a${filled(piece)}!`));
  }
  for (const entry of ENTRIES) {
    let line = 0;
    const list = filled(`${entry}\n`).replaceAll('%', () => String((line += 1)));
    await time(`a list of ${JSON.stringify(entry)}`, check(`## Tech stack\n\n${list.slice(0, SIZE)}`));
  }
  const slowest = times.reduce((a, b) => (a.ms > b.ms ? a : b));
  console.log(JSON.stringify({ ...slowest, prose: times[0]?.ms, count: times.length - 1 }));
}

void measure(process.argv[2] ?? '.', process.argv[3] ?? '');
