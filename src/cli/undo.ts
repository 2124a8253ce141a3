import os from 'node:os';
import type { Command } from 'commander';
import { findBanks } from '../core/bank/discovery';
import { findProjectRoot, openProject } from '../node/project';
import { undoLast } from '../node/writing/undo';
import { say } from './output';
import { showApplied, showPlan } from './plans';
import { addWriteFlags, type WriteFlags } from './writeFlags';

export function register(program: Command): void {
  const command = program
    .command('undo [dir]')
    .description('take back the last change that this tool made')
    .option('--global', 'the last one in your home folder, made with --global');
  addWriteFlags(command).action(
    async (dir: string | undefined, { dryRun, global }: WriteFlags & { global?: boolean }) => {
      // A diff may repeat a secret that only another page reveals.
      if (dryRun && !global)
        await findBanks(openProject(findProjectRoot(dir ?? process.cwd()))).catch(() => []);
      const plan = global
        ? await undoLast(dir ?? os.homedir(), { dryRun, git: false })
        : await undoLast(findProjectRoot(dir ?? process.cwd()), { dryRun });
      if (!plan) return say('Nothing to undo.');
      say(plan.title);
      if (dryRun) showPlan(plan);
      else showApplied(plan);
    },
  );
}
