import { Argument, type Command } from 'commander';
import { judgeCommit } from '../core/guard/gitHooks/preCommit';
import { judgePush } from '../core/guard/gitHooks/prePush';
import { GIT_HOOKS } from '../core/setup/packs/gitHooks';
import { nodeGit } from '../node/git/git';
import { findProjectRoot, reopenProject } from '../node/project';
import { logHook } from '../node/session/log';
import { complain } from './output';

/** No crash and no wrong call ends with this, so the scripts can let everything else through. */
const REFUSED = 3;

export function register(program: Command): void {
  program
    .command('git-hook')
    .addArgument(new Argument('<name>').choices(Object.keys(GIT_HOOKS)))
    .argument('[args...]')
    .description("answer one of git's hooks")
    .action(run);
}

async function run(name: string): Promise<void> {
  const root = findProjectRoot(process.cwd());
  // "git commit --all" stages into an index of its own.
  const [project, git] = [reopenProject(root), nodeGit(root, { index: process.env.GIT_INDEX_FILE })];
  try {
    const input =
      name === 'pre-push' && !process.stdin.isTTY ? ((await process.stdin.toArray()) as Buffer[]) : [];
    const objections = await (name === 'pre-push'
      ? judgePush(project, git, Buffer.concat(input).toString())
      : judgeCommit(project, git));
    for (const { blocks, text } of objections)
      complain(`mb ${name}  ${blocks ? 'error' : 'warning'}  ${text}`);
    if (objections.some(({ blocks }) => blocks)) process.exitCode = REFUSED;
  } catch (error) {
    const text = error instanceof Error ? error.message : String(error);
    complain(`mb ${name}  warning  Nothing was checked: ${text}`);
    logHook(root, { level: 'error', hook: `git ${name}`, text });
  }
}
