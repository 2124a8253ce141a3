import { ACTIVE, PROGRESS, TECH } from './expectations';
import { lines, Repository, source, type FileSet } from './repository';

export const FOCUS = 'Teach the kettle to whistle.';
export const TRUE_LINE = '- Boiling is timed in `src/timer.ts`.';
export const STALE_LINE = '- Sessions are checked in `src/guard.ts`.';
export const SECRET = `ghp_${'q7Rk2Vx9Lm4Tz8Bn1Wc6Hd3Jf5Ys0Pg7Ua2Ne'.slice(0, 36)}`;

const DECISIONS = [
  'gauge',
  'lid',
  'spout',
  'handle',
  'filter',
  'cord',
  'base',
  'switch',
  'light',
  'scale',
  'seal',
  'coil',
].map(
  (part, at) => `- Finished the ${part} after trial ${at + 1} showed how the ${part} behaves in hard water.`,
);

/** A small true bank, in a project whose `src/guard.ts` was deleted. */
export const agentProject = (more: FileSet = {}) =>
  new Repository(
    { 'src/guard.ts': source('guard'), 'src/timer.ts': source('timer'), 'notes.txt': 'one\n' },
    {
      'src/guard.ts': null,
      [ACTIVE]: lines('# Active', '', '## Current Focus', '', FOCUS),
      [TECH]: lines('---', 'last-reviewed: 2020-01-01', '---', '# Tech', '', '## Layout', '', TRUE_LINE),
      [PROGRESS]: lines('# Progress', '', '## Done', '', ...DECISIONS),
      ...more,
    },
  );

export const DESCALING = 'Limescale is removed with citric acid, never with vinegar.';

/** Too large for the start of a session, which leaves out the last section. */
export const LARGE_BANK: FileSet = {
  'memory-bank/systemPatterns.md': lines(
    ...Array.from({ length: 300 }, (_, at) => `## Part ${at}\n\nPart ${at} is described at some length.\n`),
    '## Descaling',
    '',
    DESCALING,
    'Rinse it twice afterwards, and leave the lid open until it is dry.',
  ),
};
