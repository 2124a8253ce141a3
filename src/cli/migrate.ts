import { Option, type Command } from 'commander';
import { NEW_LAYOUTS, type NewLayout } from '../core/setup/init/targetBank';
import { planMigration } from '../core/setup/migrate/migrate';
import { findProjectRoot, openProject } from '../node/project';
import { carryOut } from './plans';
import { hasTerminal } from './terminal';
import { addWriteFlags, type WriteFlags } from './writeFlags';

export function register(program: Command): void {
  const command = program
    .command('migrate')
    .description('convert the bank to another layout')
    .addOption(new Option('--to <layout>', 'which one').choices(NEW_LAYOUTS));
  addWriteFlags(command).action(async ({ to, ...flags }: WriteFlags & { to?: NewLayout }) => {
    const root = findProjectRoot(process.cwd());
    await carryOut(root, await planMigration(openProject(root), to), { ...flags, ask: hasTerminal() });
  });
}
