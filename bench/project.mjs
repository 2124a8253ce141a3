// A made-up project of any size, with a bank that is mostly true.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { GIT } from './timing.mjs';

const VERBS = ['load', 'parse', 'render', 'merge', 'verify', 'publish', 'index'];
const NOUNS = ['Order', 'Invoice', 'Basket', 'Parcel', 'Refund', 'Voucher', 'Account', 'Review', 'Stock'];
const PAGE_BYTES = 40_000;
const FIRST_COMMIT = Date.UTC(2024, 0, 1) / 1000;

const symbolOf = (at) => `${VERBS[at % VERBS.length]}${NOUNS[at % NOUNS.length]}${at}`;
const pathOf = (at) => `src/area${Math.floor(at / 40)}/${symbolOf(at)}.ts`;
const sourceOf = (at, edition = 0) =>
  `export function ${symbolOf(at)}(input: string): string {\n  return input.slice(${at}, ${edition});\n}\n`;

function sectionOf(at, files) {
  const [one, other] = [(at * 7) % files, (at * 13 + 1) % files];
  const noun = NOUNS[at % NOUNS.length].toLowerCase();
  return `## Step ${at} of the ${noun} flow

Each ${noun} passes step ${at} once. It keeps ${at % 17} results in memory, so that retry ${at % 5} costs nothing, and
hands the rest to step ${at + 1}.

- \`${symbolOf(one)}()\` in \`${pathOf(one)}\` starts step ${at}.
- \`${at % 50 === 0 ? `src/area0/gone${at}.ts` : pathOf(other)}\` holds limit ${at * 3}.
- A failure in step ${at} is logged with its reason, and the caller decides what to do.

`;
}

function bankOf(bytes, files) {
  const pages = {
    projectbrief: '# Brief\n\nA shop for spare parts.\n',
    productContext: '# Product\n\nMechanics order parts from the workshop.\n',
    techContext: '# Tech\n\n- React 18\n- TypeScript 5\n\nRun `npm run build` and `npm test`.\n',
    activeContext: '# Active\n\n## Current focus\n\nRefunds.\n\n## Next steps\n\n- [ ] Partial refunds\n',
    progress: '# Progress\n\n## What works\n\n- Ordering\n',
  };
  for (let page = 0, section = 0; page * PAGE_BYTES < bytes; page += 1) {
    let text = `# Patterns ${page}\n\n`;
    while (text.length < PAGE_BYTES) text += sectionOf(section++, files);
    pages[page === 0 ? 'systemPatterns' : `area${page}/architecture`] = text;
  }
  return Object.entries(pages).map(([name, text]) => [`memory-bank/${name}.md`, text]);
}

function commitOf(at, files) {
  const data = (text) => `data ${Buffer.byteLength(text)}\n${text}\n`;
  return [
    `commit refs/heads/main\ncommitter Bench <bench@example.com> ${FIRST_COMMIT + at * 600} +0000\n`,
    data(`Change ${at}`),
    ...files.map(([path, text]) => `M 100644 inline ${path}\n${data(text)}`),
  ].join('');
}

export function generateProject(root, { bankBytes, files, commits }) {
  const manifest = {
    scripts: { build: 'tsc', test: 'node --test' },
    dependencies: { react: '^18.3.0', typescript: '^5.5.0' },
  };
  const history = [
    commitOf(0, [
      ['package.json', JSON.stringify(manifest)],
      ['AGENTS.md', 'Read every file in memory-bank/ before each task.\n'],
      ...Array.from({ length: files }, (_, at) => [pathOf(at), sourceOf(at)]),
      ...bankOf(bankBytes, files),
    ]),
    ...Array.from({ length: commits - 1 }, (_, at) =>
      commitOf(at + 1, [[pathOf(at % files), sourceOf(at % files, at + 1)]]),
    ),
  ];
  fs.mkdirSync(root, { recursive: true });
  const git = (args, input) => execFileSync(GIT, args, { cwd: root, input });
  git(['init', '--quiet', '--initial-branch=main']);
  git(['fast-import', '--quiet'], history.join(''));
  git(['reset', '--quiet', '--hard']);
  return root;
}
