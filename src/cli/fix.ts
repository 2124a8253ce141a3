import type { Command } from 'commander';
import { fixCauses } from '../workflows/fixCauses';
import { asking } from './frontEnd';
import { addWriteFlags, type WriteFlags } from './writeFlags';

export function register(program: Command): void {
  const command = program
    .command('fix [cause...]')
    .description('fix the findings that share a cause, in one step');
  addWriteFlags(command).action(
    async (ids: string[], flags: WriteFlags) => void (await fixCauses(asking(flags), ids)),
  );
}
