import path from 'node:path';
import type { Command } from 'commander';
import { show } from '../core/recall/show/show';
import { findProjectRoot, projectPathOf, reopenProject } from '../node/project';
import { say } from './output';

export function register(program: Command): void {
  program
    .command('show <page...>')
    .usage('PAGE[#HEADING]')
    .description('print one page or section, with its wrong lines marked')
    .action(run);
}

async function run(words: string[]): Promise<void> {
  const root = findProjectRoot(process.cwd());
  // A heading of several words needs no quotes.
  const typed = words.join(' ');
  const address = path.isAbsolute(typed) ? projectPathOf(root, typed) : typed;
  say(await show(reopenProject(root), address, { cwd: projectPathOf(root, process.cwd()) }));
}
