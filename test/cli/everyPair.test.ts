// Each pair of writing commands, run on two branches of one base in different months, and merged by plain git.
import assert from 'node:assert/strict';
import { conflictsBetween, mergesWithoutChecksums, run, workOn } from '../support/branches';
import { ACTIVE, BRIEF, PATTERNS, PROGRESS, TECH } from '../support/expectations';
import { lines, Repository, source, type FileSet } from '../support/repository';

interface Base {
  name: string;
  history: FileSet[];
  setUp?: string[];
  commands: string[];
  /** All that conflicts: a command, the others, and the files. docs/updating.md lists these kinds. */
  conflicts: [string, string[], string[]][];
}

const filler = (words: string) =>
  `${words} The glaze held, and every shelf came out level. `.repeat(6).trim();
const entry = (day: string) => `- 2025-${day}: ${filler(`Fired on ${day}.`)}`;
const section = (name: string) => [
  `## ${name}`,
  '',
  ...[1, 2, 3].map((n) => `- ${filler(`${name} ${n}.`)}`),
  '',
];

const CODE: FileSet = {
  'package.json': '{ "name": "kiln", "scripts": { "test": "node --test" } }\n',
  'AGENTS.md': '# Kiln\n\nWrite short functions.\n',
  '.gitignore': 'node_modules\n',
  '.husky/pre-commit': 'npm test\n',
  'src/oven.ts': source('oven'),
};
const BANK: FileSet = {
  [BRIEF]: '# Brief\n\nKiln plans firings.\n',
  [PATTERNS]: lines('# Patterns', '', ...['Burners', 'Shelves', 'Timers'].flatMap(section)),
  [TECH]:
    '# Tech\n\n## Code\n\n- `src/oven.ts` heats the chamber.\n\n## Limits\n\n- A firing takes nine hours.\n',
  [ACTIVE]: '# Active\n\n## Current focus\n\n- Shelf booking\n',
  [PROGRESS]: lines(
    '# Progress',
    '',
    '## Recent changes',
    '',
    ...['04-19', '04-09', '03-17', '02-13', '02-02'].map(entry),
  ),
};
const RENAME: FileSet = { 'src/oven.ts': null, 'src/heat/oven.ts': source('oven') };

const WITH_HOOKS = 'claude,cline,codex,copilot,cursor,gemini,kilo,opencode';
const [HOOKS, GUARD, MCP] = ['hooks', 'guard', 'mcp'].map((pack) => `add ${pack} --agent ${WITH_HOOKS}`);
const [FEBRUARY, MARCH] = ['03', '04'].map((month) => `clean --before 2025-${month}-01 --yes`);
const [SPLIT, MIGRATE] = ['clean --split --budget 1 --yes', 'migrate --to indexed --yes'];
const [HEADERS, INDEXED] = ['init --front-matter', 'init --layout indexed'];
const [READING, WRITING] = ['rules --reading essentials', 'rules --writing ask'];
const NEW_PAGES = [ACTIVE, 'memory-bank/productContext.md', PROGRESS, BRIEF, PATTERNS, TECH];

const BASES: Base[] = [
  {
    name: 'a project without a bank',
    history: [CODE],
    commands: [
      'init',
      'init --agent claude',
      HEADERS,
      INDEXED,
      'rules --agent codex',
      'add merge',
      'handoff',
    ],
    conflicts: [
      [HEADERS, ['init', 'init --agent claude'], NEW_PAGES],
      [INDEXED, ['init', HEADERS], ['.clinerules/memory-bank.md']],
    ],
  },
  {
    name: 'a bank that has nothing of ours yet',
    history: [{ ...CODE, ...BANK }, RENAME],
    commands: [
      ...['init', HEADERS, 'check --fix', 'update --yes', `reviewed ${ACTIVE}`, `verify --confirm ${TECH}:9`],
      ...[FEBRUARY, MARCH, SPLIT, MIGRATE, 'handoff', 'contract Fire src/', 'verify-integrity'],
      ...['claude', 'cline', 'gemini', 'cursor,copilot', `${WITH_HOOKS},roo,windsurf`].map(
        (agents) => `rules --agent ${agents}`,
      ),
      ...[HOOKS, GUARD, MCP, 'add commands --agent cursor', 'add commands --agent claude,codex'],
      ...['standards', 'git-hooks', 'merge', 'ci'].map((pack) => `add ${pack}`),
    ],
    conflicts: [
      [HEADERS, ['init'], ['memory-bank/productContext.md']],
      [HEADERS, [MIGRATE], [ACTIVE]],
      [FEBRUARY, [MARCH, SPLIT], ['memory-bank/archive/progress-2025-02.md', PROGRESS]],
      [MARCH, [SPLIT], ['memory-bank/archive/progress-2025-02.md', PROGRESS]],
      [
        HOOKS,
        [GUARD],
        ['.claude/settings.json', '.codex/hooks.json', '.cursor/hooks.json', '.gemini/settings.json'],
      ],
      [MCP, [HOOKS, GUARD], ['.gemini/settings.json']],
    ],
  },
  {
    name: 'a project with rules and packs',
    history: [{ ...CODE, ...BANK }],
    setUp: [
      'rules --agent claude,codex',
      'add hooks --agent claude,copilot',
      'add mcp --agent claude',
      'add git-hooks',
    ],
    commands: [
      ...[READING, WRITING, 'rules --model small', 'rules --remove', 'rules --agent cursor', MIGRATE],
      ...['add standards', 'add guard --agent claude', 'add guard --agent copilot', 'add mcp --read-only'],
      ...['remove hooks', 'remove mcp', 'remove git-hooks'],
    ],
    conflicts: [
      [READING, [WRITING], ['.memorybank.json', 'AGENTS.md']],
      [READING, [MIGRATE, 'rules --remove'], ['AGENTS.md']],
      [WRITING, [MIGRATE, 'rules --remove'], ['AGENTS.md']],
      ['add standards', ['rules --remove'], ['AGENTS.md']],
      ['rules --remove', [MIGRATE], ['AGENTS.md']],
      ['rules --remove', ['rules --model small'], ['.claude/agents/memory-reader.md']],
      ['remove hooks', ['add guard --agent claude'], ['.claude/settings.json']],
      ['remove mcp', ['add mcp --read-only'], ['.mcp.json', '.memory-bank-keeper/packs/mcp.claude.json']],
    ],
  },
];

const nameOf = (...pair: string[]) => pair.sort().join(' | ');

describe('each pair of commands', () => {
  for (const { name, history, setUp = [], commands, conflicts } of BASES)
    it(`merges in ${name}, but for the known conflicts`, async () => {
      const repository = new Repository();
      const work = (command: string, day: string) => workOn(repository, run(...command.split(' ')), day);
      for (const files of history) repository.commit(files, 'Build the kiln', '2026-01-05');
      for (const command of setUp) await work(command, '2026-01-06');
      const base = repository.git('rev-parse', 'HEAD');
      const tips: string[][] = [];
      for (const day of ['2026-03-10', '2026-04-20']) {
        tips.push([]);
        for (const command of commands) {
          tips.at(-1)!.push(await work(command, day));
          repository.git('reset', '-q', '--hard', base);
          repository.git('clean', '-fdxq');
        }
      }
      const byChecksumAlone: string[] = [];
      const found = commands.flatMap((one, ours) =>
        commands.flatMap((other, theirs) => {
          const files = theirs < ours ? [] : conflictsBetween(repository, tips[0][ours], tips[1][theirs]);
          const commits = { base, ours: tips[0][ours], theirs: tips[1][theirs] };
          if (files.length === 0) return [];
          if (files.every((file) => mergesWithoutChecksums(repository, file, commits)))
            byChecksumAlone.push(nameOf(one, other));
          return [[nameOf(one, other), files]];
        }),
      );
      const known = conflicts.flatMap(([one, others, files]) =>
        others.map((other) => [nameOf(one, other), files]),
      );
      assert.deepEqual(byChecksumAlone, []);
      assert.deepEqual(Object.fromEntries(found), Object.fromEntries(known));
    });
});
