// Projects as personal-memory-bank and memory-bank-skill leave them.
import { addDays } from '../../src/core/base/dates';
import { openProject } from '../../src/node/project';
import { lines, Repository, source, type FileSet } from './repository';

export const daysAgo = (days: number) => addDays(openProject(__dirname).workspace.today, -days);

export const pmbPage = (authority: string, body: string[], more: Record<string, string> = {}) =>
  lines(
    '---',
    ...Object.entries({ authority, 'last-reviewed': daysAgo(0), ...more }).map(
      ([key, value]) => `${key}: ${value}`,
    ),
    '---',
    ...body,
  );

export const BRIEF = 'memory-bank/projectbrief.md';
export const PATTERNS = 'memory-bank/systemPatterns.md';

export const PMB_FILES = {
  [BRIEF]: pmbPage('immutable', ['# Brief', '', 'A kettle that boils water quickly.']),
  [PATTERNS]: pmbPage('stable', ['# Patterns', '', '## Storage', '', '- Readings are kept in Ledgerbox.']),
  'memory-bank/techContext.md': pmbPage('stable', ['# Tech', '', '- Boiling is timed in `src/timer.ts`.']),
  'memory-bank/activeContext.md': pmbPage(
    'volatile',
    ['# Active', '', '## Current Focus', '', 'Teach it to whistle.'],
    { 'staleness-threshold': '14d' },
  ),
  'memory-bank/progress.md': pmbPage('accumulating', [
    '# Progress',
    '',
    '- ✅ Tune the whistle for hard water',
  ]),
  'CLAUDE.md': 'Read memory-bank/ before each task.\n',
  '.pmb-version': '1.2.1\n',
  'src/timer.ts': source('timer'),
  ...Object.fromEntries(
    ['CODE-REVIEW', 'WORKFLOW', 'SECURITY-GUARDRAILS', 'CODE-QUALITY'].map((name) => [
      `standards/${name}.md`,
      `# ${name}\n`,
    ]),
  ),
};

export function pmbProject(more: FileSet = {}, date = daysAgo(0)) {
  const project = new Repository();
  project.commit({ ...PMB_FILES, ...more }, 'Start', date);
  return project;
}

export const MEMORY = 'memory-bank/MEMORY.md';
export const USER_NOTE = 'Never touch the lid on Fridays.';

export const memoryPage = (focus: string[] = ['- [ ] Teach it to whistle'], notes = USER_NOTE) =>
  lines(
    '# Kettle Memory',
    '<!-- MACHINE_BLOCK_START -->',
    '<!-- MEMORY_BANK_TEMPLATE:v7.1 -->',
    '## Project Snapshot',
    'A kettle that boils water quickly.',
    '## Current Focus',
    ...focus,
    '',
    '## Routing Rules（意图驱动）',
    '| 意图 | 文件 |',
    '|---|---|',
    '| 技术栈 | `details/tech.md` |',
    '',
    '<!-- MACHINE_BLOCK_END -->',
    '<!-- USER_BLOCK_START -->',
    '## 用户笔记',
    notes,
    '<!-- USER_BLOCK_END -->',
  );

export const indexedProject = (more: FileSet = {}) =>
  new Repository({
    [MEMORY]: memoryPage(),
    'memory-bank/details/tech.md': lines('# Tech', '', '- Boiling is timed in `src/timer.ts`.'),
    'memory-bank/details/patterns.md': lines('# Patterns', '', '- One coil heats it all.'),
    'memory-bank/details/progress.md': lines('# Progress', '', '- The lid closes.'),
    'memory-bank/details/requirements/REQ-1-whistle.md': lines('# Whistle', '', 'It whistles at the boil.'),
    'src/timer.ts': source('timer'),
    ...more,
  });
