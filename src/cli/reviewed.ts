import type { Command } from 'commander';
import { findBanks } from '../core/bank/discovery';
import { planMarkReviewed } from '../core/upkeep/update/reviewed';
import { carryOut } from '../workflows/carryOut';
import { projectOf } from '../workflows/frontEnd';
import { pageNamed } from '../workflows/namedFiles';
import { acting } from './frontEnd';
import { addWriteFlags, type WriteFlags } from './writeFlags';

export function register(program: Command): void {
  const command = program
    .command('reviewed <file...>')
    .description('record that bank files needed no change');
  addWriteFlags(command).action(async (names: string[], flags: WriteFlags) => {
    const front = acting(flags);
    const project = projectOf(front);
    const banks = await findBanks(project);
    const paths = names.map((name) => pageNamed(front.root, banks, name));
    await carryOut(front, await planMarkReviewed(project, paths));
  });
}
