import path from 'node:path';
import { InvalidArgumentError, type Command } from 'commander';
import { message, UserError } from '../core/base/message';
import { contextOf, DEFAULT_CONTEXT_BUDGET, TASK_BUDGET } from '../core/recall/context/context';
import { isOutside } from '../node/files/root';
import { findProjectRoot, reopenProject, projectPathOf } from '../node/project';
import { say } from './output';

/** Less could not even say where the bank is. */
const SMALLEST_BUDGET = 300;

function parseBudget(text: string): number {
  if (/^\d+$/.test(text) && Number(text) >= SMALLEST_BUDGET) return Number(text);
  throw new InvalidArgumentError(`Give a whole number of characters, ${SMALLEST_BUDGET} or more.`);
}

export function register(program: Command): void {
  program
    .command('context')
    .description('print the most useful part of the bank, for an agent')
    .option(
      '--budget <chars>',
      `the most characters to print (default: ${DEFAULT_CONTEXT_BUDGET}, or ${TASK_BUDGET} with --task)`,
      parseBudget,
    )
    .option('--task <text>', 'favour the sections about this task or question')
    .option('--for <path>', 'favour the sections that mention or cite this file or folder')
    .action(run);
}

function pathInside(root: string, absolute: string): string {
  const relative = projectPathOf(root, absolute);
  if (isOutside(relative)) throw new UserError(message('{0} is outside the project.', absolute));
  return relative;
}

async function run({
  budget,
  task,
  for: typed,
}: {
  budget?: number;
  task?: string;
  for?: string;
}): Promise<void> {
  const root = findProjectRoot(process.cwd());
  const place =
    typed !== undefined && path.isAbsolute(typed)
      ? { for: pathInside(root, typed) }
      : { for: typed, cwd: pathInside(root, process.cwd()) };
  say(await contextOf(reopenProject(root), { budget, task, ...place }));
}
