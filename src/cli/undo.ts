import os from 'node:os';
import type { Command } from 'commander';
import { findBanks } from '../core/bank/discovery';
import { findProjectRoot } from '../node/project';
import { projectOf } from '../workflows/frontEnd';
import { undo } from '../workflows/undo';
import { acting, show } from './frontEnd';
import { say } from './output';
import { addWriteFlags, type WriteFlags } from './writeFlags';

export function register(program: Command): void {
  const command = program
    .command('undo [dir]')
    .description('take back the last change that this tool made')
    .option('--global', 'the last one in your home folder, made with --global');
  addWriteFlags(command).action(run);
}

async function run(dir: string | undefined, flags: WriteFlags & { global?: boolean }): Promise<void> {
  const front = flags.global
    ? { ...acting(flags, dir ?? os.homedir()), git: false }
    : acting(flags, findProjectRoot(dir ?? process.cwd()));
  // A diff may repeat a secret that only another page reveals.
  if (flags.dryRun && !flags.global) await findBanks(projectOf(front)).catch(() => []);
  const plan = await undo(front);
  if (!plan || plan === 'declined') return say('Nothing to undo.');
  say(plan.title);
  show(plan, !flags.dryRun);
}
