import type { Command } from 'commander';
import { planHandoff } from '../core/session/handoff';
import { findProjectRoot, openProject } from '../node/project';
import { carryOut } from './plans';
import { addWriteFlags, type WriteFlags } from './writeFlags';

export function register(program: Command): void {
  const command = program
    .command('handoff [note...]')
    .description('save the work in flight to handoff.md, for the next task');
  addWriteFlags(command).action(async (words: string[], flags: WriteFlags) => {
    const root = findProjectRoot(process.cwd());
    await carryOut(root, await planHandoff(openProject(root), words.join(' ')), flags);
  });
}
