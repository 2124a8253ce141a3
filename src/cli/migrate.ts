import { Option, type Command } from 'commander';
import { NEW_LAYOUTS, type NewLayout } from '../core/setup/init/targetBank';
import { migrate } from '../workflows/migrate';
import { acting, asking } from './frontEnd';
import { hasTerminal } from './terminal';
import { addWriteFlags, type WriteFlags } from './writeFlags';

export function register(program: Command): void {
  const command = program
    .command('migrate')
    .description('convert the bank to another layout')
    .addOption(new Option('--to <layout>', 'which one').choices(NEW_LAYOUTS));
  addWriteFlags(command).action((flags: WriteFlags & { to?: NewLayout }) =>
    migrate(hasTerminal() ? asking(flags) : acting(flags), flags.to),
  );
}
