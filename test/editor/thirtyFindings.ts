import { record } from '../core/verdicts/verified';
import { IN_COLUMN } from '../support/plantedSecrets';
import { lines, Repository, source, type FileSet } from '../support/repository';
import { bankIn, CODE, TECH } from './projects';

export const PATTERNS = 'memory-bank/systemPatterns.md';

const MOVED = ['lid', 'spout', 'handle', 'base', 'filter', 'cord', 'switch', 'gauge', 'lamp', 'coil'];
const DELETED = ['whistle', 'chime', 'buzzer', 'siren', 'gong', 'horn'];
const LIMITS = [
  'boil',
  'simmer',
  'steep',
  'rinse',
  'descale',
  'cool',
  'drain',
  'refill',
  'warm',
  'dry',
  'idle',
];

const filesOf = (folder: string, names: string[], textOf: (name: string) => string | null): FileSet =>
  Object.fromEntries(names.map((name) => [`${folder}/${name}.ts`, textOf(name)]));

const limitOf = (name: string, at: number) => `export const ${name}Seconds = ${40 + at};`;

const manifest = (script: string, express: string) =>
  JSON.stringify(
    { name: 'kettle', scripts: { [script]: 'node --test' }, dependencies: { express } },
    null,
    2,
  );

/**
 * In the order of a review: eleven wrong statements, in a file with a byte order mark and CRLF. Then ten moved files,
 * six deleted ones, a version, a script with a lookalike, and a password.
 */
export async function thirtyFindings(): Promise<Repository> {
  const project = new Repository({
    ...CODE,
    ...bankIn('memory-bank'),
    ...filesOf('src/parts', MOVED, source),
    ...filesOf('src/sounds', DELETED, source),
    'AGENTS.md': lines('# Read memory-bank/ first.'),
    'package.json': manifest('test:unit', '^4.18.0'),
    'src/limits.ts': lines(...LIMITS.map(limitOf)),
    [PATTERNS]: `\uFEFF${lines('# Patterns', '', '## Limits', '', ...LIMITS.map((name) => `- The ${name} step lasts 30 seconds.`)).replaceAll('\n', '\r\n')}`,
    [TECH]: lines(
      '# Tech',
      '',
      '## Layout',
      '',
      ...MOVED.map((name) => `- The ${name} is driven by \`src/parts/${name}.ts\`.`),
      ...DELETED.map((name) => `- \`src/sounds/${name}.ts\` plays the ${name}.`),
      '- Boiling is timed in `src/timer.ts`.',
      '',
      '## Stack',
      '',
      '- Express 4',
      '- Run the tests with `npm run test:unit`.',
      '',
      '| Account | Password |',
      '| --- | --- |',
      `| staging | ${IN_COLUMN} |`,
    ),
  });
  project.commit(
    { ...filesOf('src/parts', MOVED, () => null), ...filesOf('src/device', MOVED, source) },
    'Gather the parts under device',
  );
  project.commit(
    filesOf('src/sounds', DELETED, () => null),
    'Make the kettle silent',
  );
  project.commit({ 'package.json': manifest('test:all', '^5.1.0') }, 'Move to Express 5');
  await record(
    project,
    ...LIMITS.map((name, at) => ({
      on: `The ${name} step`,
      verdict: 'wrong',
      why: `It lasts ${40 + at} seconds.`,
      replacement: `The ${name} step lasts ${40 + at} seconds.`,
      evidence: [{ path: 'src/limits.ts', quote: limitOf(name, at) }],
    })),
  );
  project.commit({}, 'Verify the notes');
  return project;
}
