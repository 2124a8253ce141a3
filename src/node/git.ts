import { spawn } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import type { Git, GitCall } from '../core/ports';

const TIME_LIMIT_MS = 60_000;
const OUTPUT_LIMIT_BYTES = 400_000_000;

/** Settings through which a repository could run a program or reshape the output. */
const OVERRIDES = [
  'core.fsmonitor=false',
  'log.showSignature=false',
  'protocol.allow=never',
  'color.ui=never',
  'color.grep=never',
  'color.diff=never',
  'grep.column=false',
  'grep.lineNumber=false',
  'grep.fullName=false',
  'submodule.recurse=false',
];

/** A hook inherits these, and they would point git at another repository than the project's. */
const REPOSITORY_VARIABLES = ['GIT_DIR', 'GIT_WORK_TREE', 'GIT_INDEX_FILE', 'GIT_COMMON_DIR', 'GIT_PREFIX'];

/** Only these may run. Of them, only `ls-files --modified` reads work-tree content through `filter.*` commands. */
const READ_ONLY_COMMANDS = [
  'rev-parse',
  'config',
  'ls-files',
  'ls-tree',
  'log',
  'diff-tree',
  'diff-index',
  'cat-file',
  'grep',
];

/** Windows looks in the working folder first, where a project could keep a `git.exe` of its own. */
export function findGit(): string | undefined {
  if (process.platform !== 'win32') return 'git';
  return (process.env.PATH ?? '')
    .split(path.delimiter)
    .filter((folder) => path.isAbsolute(folder))
    .map((folder) => path.join(folder, 'git.exe'))
    .find((file) => fs.existsSync(file));
}

export function withoutRepositoryVariables(): NodeJS.ProcessEnv {
  return Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !REPOSITORY_VARIABLES.includes(name)),
  );
}

function environment(index?: string): NodeJS.ProcessEnv {
  return {
    ...withoutRepositoryVariables(),
    GIT_INDEX_FILE: index,
    GIT_OPTIONAL_LOCKS: '0',
    GIT_TERMINAL_PROMPT: '0',
    // A partial clone would otherwise fetch what it lacks.
    GIT_NO_LAZY_FETCH: '1',
    GIT_ALLOW_PROTOCOL: '',
    // Into a pipe, `log` would write each commit apart.
    GIT_FLUSH: '0',
    LC_ALL: 'C',
  };
}

interface GitOptions {
  /** Takes the place of the repository's own. */
  index?: string;
  /** Ends the calls that are running. */
  signal?: AbortSignal;
}

function spawnGit(
  program: string,
  root: string,
  args: string[],
  { input = '', allowExit = 0, index, signal }: GitOptions & GitCall[1],
): Promise<Buffer | undefined> {
  return new Promise((resolve) => {
    const child = spawn(program, args, {
      cwd: root,
      env: environment(index),
      stdio: [input ? 'pipe' : 'ignore', 'pipe', 'ignore'],
      windowsHide: true,
      signal,
    });
    const timer = setTimeout(() => child.kill(), TIME_LIMIT_MS).unref();
    const chunks: Buffer[] = [];
    let size = 0;
    child.stdout?.on('data', (chunk: Buffer) => {
      size += chunk.length;
      if (size > OUTPUT_LIMIT_BYTES) child.kill();
      else chunks.push(chunk);
    });
    child.on('error', () => resolve(undefined));
    child.on('close', (code) => {
      clearTimeout(timer);
      const whole = (code === 0 || code === allowExit) && size <= OUTPUT_LIMIT_BYTES;
      resolve(whole ? Buffer.concat(chunks.splice(0)) : undefined);
    });
    // Git may end before it has read its input; its exit code tells.
    child.stdin?.on('error', () => undefined).end(input);
  });
}

/** Settings that empty every configured filter. Undefined when one cannot be named on the command line. */
async function filtersOff(program: string, root: string): Promise<string[] | undefined> {
  const output = await spawnGit(
    program,
    root,
    ['config', '-z', '--name-only', '--get-regexp', '^filter\\.'],
    { allowExit: 1 },
  );
  const keys = output?.toString().split('\0').filter(Boolean);
  if (!keys || keys.some((key) => /[=\uFFFD]/.test(key))) return undefined;
  return keys.map((key) => `${key}=`);
}

export function nodeGit(root: string, options: GitOptions = {}): Git {
  const program = findGit();
  return {
    async run(args, call) {
      const readsWorkTree = args[0] === 'diff-index' && !args.includes('--cached');
      if (!READ_ONLY_COMMANDS.includes(args[0] ?? '') || readsWorkTree)
        throw new Error(`git ${args[0]} is not safe here.`);
      if (!program || options.signal?.aborted) return undefined;
      const filters = args.includes('--modified') ? await filtersOff(program, root) : [];
      if (!filters) return undefined;
      const settings = [...OVERRIDES, ...filters].flatMap((setting) => ['-c', setting]);
      return spawnGit(program, root, [...settings, ...args], { ...options, ...call });
    },
  };
}
