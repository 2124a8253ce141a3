import { execFile, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import type { Git, GitCall } from '../../core/base/ports';

const LIMITS = { timeout: 60_000, maxBuffer: 400_000_000 };

/** Settings through which a repository could run a program, reshape the output or slow git down. */
const OVERRIDES = [
  'core.fsmonitor=false',
  'core.warnAmbiguousRefs=false',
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

/** Only these may run. Of them, only `ls-files --modified` and `cat-file --filters` would start `filter.*` commands. */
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
  'check-ignore',
  'check-attr',
];

/** The second wording is that of git 2.35 and 2.36. */
const DISTRUST = /^fatal: (?:detected dubious ownership in repository at |unsafe repository \()'(.*)'/m;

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

function withSettings(args: string[], more: string[] = []): string[] {
  return [...[...OVERRIDES, ...more].flatMap((setting) => ['-c', setting]), ...args];
}

/** For a caller that cannot wait. Undefined when git fails. */
export function gitOutputNow(cwd: string, args: ['config' | 'ls-files', ...string[]]): string | undefined {
  const program = findGit();
  if (!program) return undefined;
  const options = { ...LIMITS, cwd, env: environment(), windowsHide: true };
  const { status, stdout } = spawnSync(program, withSettings(args), options);
  return status === 0 ? stdout.toString() : undefined;
}

interface GitOptions {
  /** Takes the place of the repository's own. */
  index?: string;
  /** Ends the calls that are running. */
  signal?: AbortSignal;
}

/** Settings that empty every configured filter. Undefined when one cannot be named on the command line. */
function filtersOff(settings: Buffer | undefined): string[] | undefined {
  const keys = settings?.toString().match(/(?<=^|\0)filter\.[^\0\n]*/g) ?? [];
  return !settings || keys.some((key) => /[=\uFFFD]/.test(key)) ? undefined : keys.map((key) => `${key}=`);
}

export function nodeGit(root: string, { index, signal }: GitOptions = {}): Git {
  const program = findGit();

  async function start(
    args: string[],
    { input, allowExit = 0, folder, onComplaint, onDistrust }: GitCall[1] = {},
  ): ReturnType<Git['run']> {
    if (!program || signal?.aborted) return undefined;
    const [cwd, env] = folder ? [path.join(root, folder), environment()] : [root, environment(index)];
    const options = { ...LIMITS, cwd, env, windowsHide: true, signal };
    return new Promise((resolve) => {
      const { stdin, stdout } = execFile(
        program,
        args,
        { ...options, encoding: 'buffer' },
        (error, output, complaints) => {
          const hasAnswered = stdout?.readableEnded && (!error || error.code === allowExit);
          if (hasAnswered && complaints.length > 0) onComplaint?.();
          const distrusted = hasAnswered ? undefined : DISTRUST.exec(complaints.toString())?.[1];
          if (distrusted) onDistrust?.(distrusted);
          resolve(hasAnswered ? output : undefined);
        },
      );
      // Git may end before it has read its input; its exit code tells.
      stdin?.on('error', () => undefined).end(input);
    });
  }

  return {
    async run(args, call) {
      const readsWorkTree = args[0] === 'diff-index' && !args.includes('--cached');
      if (!READ_ONLY_COMMANDS.includes(args[0] ?? '') || readsWorkTree)
        throw new Error(`git ${args[0]} is not safe here.`);
      const mayFilter = args.includes('--modified') || args.includes('--filters');
      const settings = withSettings(['config', '-z', '--list']);
      const filters = mayFilter ? filtersOff(await start(settings, { folder: call?.folder })) : [];
      return filters && start(withSettings(args, filters), call);
    },
  };
}
