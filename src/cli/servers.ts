// The commands that agents start.
import type { Command } from 'commander';
import type * as Mcp from '../mcp/main';
import { findProjectRoot } from '../node/project';

export function register(program: Command): void {
  program
    .command('mcp [dir]')
    .description('serve the bank to an agent over standard input and output')
    .option('--read-only', 'offer no tool that writes')
    .option('--any-project', 'let each call name its project, for a server that several windows share')
    .action(async (dir: string | undefined, options: Omit<Mcp.ServerOptions, 'root'>) => {
      const root = findProjectRoot(dir ?? (process.env.MEMORY_BANK_ROOT || '.'));
      (await import('../mcp/main')).serve({ ...options, root });
    });
  // Only for the help: main.ts runs a hook before any parsing.
  program.command('hook <agent> <event>').description("answer one of an agent's hooks");
}
