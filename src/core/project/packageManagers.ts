import { wordSet } from '../base/grouping';

export interface PackageManager {
  name: string;
  /** Managers of one ecosystem take each other's place. */
  ecosystem: 'npm' | 'python';
  lockFiles: string[];
  /** What follows its name to do each job. Other spellings come after a `|`. */
  jobs: Record<Job, string>;
  /** It runs a project's scripts whichever manager has installed the packages. */
  runsAnywhere?: boolean;
}

/** `frozen` installs exactly what the lock file has. */
export type Job = 'install' | 'frozen' | 'add' | 'remove' | 'run';

export const PACKAGE_MANAGERS: PackageManager[] = [
  {
    name: 'npm',
    ecosystem: 'npm',
    lockFiles: ['package-lock.json', 'npm-shrinkwrap.json'],
    jobs: {
      install: 'install|i',
      frozen: 'ci',
      add: 'install|i|add',
      remove: 'uninstall|remove|rm',
      run: 'run|run-script',
    },
    runsAnywhere: true,
  },
  {
    name: 'pnpm',
    ecosystem: 'npm',
    lockFiles: ['pnpm-lock.yaml'],
    jobs: {
      install: 'install|i',
      frozen: 'install --frozen-lockfile',
      add: 'add|install|i',
      remove: 'remove|rm',
      run: 'run',
    },
  },
  {
    name: 'yarn',
    ecosystem: 'npm',
    lockFiles: ['yarn.lock'],
    jobs: {
      install: 'install',
      frozen: 'install --frozen-lockfile|install --immutable',
      add: 'add',
      remove: 'remove',
      run: 'run',
    },
  },
  {
    name: 'bun',
    ecosystem: 'npm',
    lockFiles: ['bun.lock', 'bun.lockb'],
    jobs: {
      install: 'install|i',
      frozen: 'install --frozen-lockfile|ci',
      add: 'add|install|i',
      remove: 'remove|rm',
      run: 'run',
    },
    runsAnywhere: true,
  },
  {
    name: 'poetry',
    ecosystem: 'python',
    lockFiles: ['poetry.lock'],
    jobs: { install: 'install', frozen: 'sync', add: 'add', remove: 'remove', run: 'run' },
  },
  {
    name: 'uv',
    ecosystem: 'python',
    lockFiles: ['uv.lock'],
    jobs: {
      install: 'sync',
      frozen: 'sync --locked|sync --frozen',
      add: 'add',
      remove: 'remove',
      run: 'run',
    },
    runsAnywhere: true,
  },
  {
    name: 'pdm',
    ecosystem: 'python',
    lockFiles: ['pdm.lock'],
    jobs: { install: 'install', frozen: 'sync', add: 'add', remove: 'remove', run: 'run' },
  },
  {
    name: 'pipenv',
    ecosystem: 'python',
    lockFiles: ['Pipfile.lock'],
    jobs: { install: 'install', frozen: 'sync', add: 'install', remove: 'uninstall', run: 'run' },
  },
];

/** A command with one of these words works on the machine or a registry, not on the project. */
export const BEYOND_THE_PROJECT =
  wordSet(`-g --global global -v --version --help help audit cache config create dlx x
  info init link login pack pip publish python search self show tool venv version view whoami`);

export const packageManagerNamed = (name: string): PackageManager | undefined =>
  PACKAGE_MANAGERS.find((manager) => manager.name === name);

/** The job that the words after a manager's name ask for, and how many of them say so. */
export function jobOf({ jobs }: PackageManager, words: string[]): { job: Job; length: number } | undefined {
  const hasOperand = words.slice(1).some((word) => !word.startsWith('-'));
  const candidates: Job[] = hasOperand ? ['add', 'remove', 'run'] : ['frozen', 'install'];
  for (const job of candidates) {
    const spellings = jobs[job].split('|').map((spelling) => spelling.split(' '));
    const said = spellings.find((spelling) => spelling.every((word, at) => word === words[at]));
    if (said) return { job, length: said.length };
  }
  return undefined;
}
