import type { Command } from 'commander';
import { message, UserError } from '../core/base/message';
import { fixCauses } from '../workflows/fixCauses';
import { mergeConflicts } from '../workflows/mergeConflicts';
import { asking } from './frontEnd';
import { addWriteFlags, type WriteFlags } from './writeFlags';

export function register(program: Command): void {
  const command = program
    .command('fix [cause...]')
    .description('fix the findings that share a cause, in one step')
    .option('--conflicts', 'merge the pages that git left in conflict, by section and entry');
  addWriteFlags(command).action(run);
}

async function run(ids: string[], flags: WriteFlags & { conflicts?: boolean }): Promise<void> {
  if (flags.conflicts && ids.length > 0) throw new UserError(message('--conflicts takes no cause.'));
  await (flags.conflicts ? mergeConflicts(asking(flags)) : fixCauses(asking(flags), ids));
}
