import type { Command } from 'commander';
import { planHandoff } from '../core/session/handoff';
import { carryOut } from '../workflows/carryOut';
import { projectOf } from '../workflows/frontEnd';
import { acting } from './frontEnd';
import { addWriteFlags, type WriteFlags } from './writeFlags';

export function register(program: Command): void {
  const command = program
    .command('handoff [note...]')
    .description('save the work in flight to handoff.md, for the next task');
  addWriteFlags(command).action(async (words: string[], flags: WriteFlags) => {
    const front = acting(flags);
    await carryOut(front, await planHandoff(projectOf(front), words.join(' ')));
  });
}
