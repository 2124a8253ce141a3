// The git calls that every check makes. They stand apart so that the CLI can start them before it loads a parser.
import type { GitCall } from '../base/ports';
import { FOREIGN_FOLDERS } from './fileKinds';

/** Older commits are left unread, as in a shallow clone. */
export const COMMIT_LIMIT = 50_000;

export const RAW_OPTIONS = [
  '-z',
  '--raw',
  '--no-abbrev',
  '--root',
  '--relative',
  '--format=%x01%H %P%n%as%n%s',
];

const OTHERS = [
  '--others',
  '--exclude-standard',
  ...[...FOREIGN_FOLDERS].map((name) => `--exclude=${name}/`),
];

export const LIST_FILES: GitCall = [['ls-files', '-z', '-t', '--stage', '--deleted', ...OTHERS]];

export const LIST_IGNORED: GitCall = [['ls-files', '-z', '--ignored', '--directory', ...OTHERS]];

/** It exits with 1 before the first commit. */
export const READ_STATE: GitCall = [
  ['rev-parse', '--is-shallow-repository', '--show-prefix', '--verify', '--quiet', 'HEAD'],
  { allowExit: 1 },
];

export const READ_SETTINGS: GitCall = [['config', '-z', '--list']];

/** Exact renames need no file content, so this works in a partial clone too. */
export const READ_HISTORY: GitCall = [
  [
    'log',
    ...RAW_OPTIONS,
    '-M100%',
    '--date-order',
    '--encoding=UTF-8',
    `--max-count=${COMMIT_LIMIT}`,
    '--ignore-missing',
    'HEAD',
    '--',
  ],
];
