import type { Command } from 'commander';
import type { Bank } from '../core/bank/bank';
import { findBanks } from '../core/bank/discovery';
import { baseName } from '../core/base/paths';
import { planMarkReviewed } from '../core/upkeep/update/reviewed';
import { oneOf } from '../node/losses/namedFiles';
import { projectPathOf } from '../node/project';
import { carryOut } from '../workflows/carryOut';
import { projectOf } from '../workflows/frontEnd';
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

/** A bare name that several banks have is refused: a mark on a page that nobody read would hide its age. */
function pageNamed(root: string, banks: Bank[], name: string): string {
  const given = projectPathOf(root, name);
  if (banks.some(({ files }) => files.some(({ path }) => path === given))) return given;
  const named = banks.flatMap(({ files }) => files.find(({ path }) => baseName(path) === name)?.path ?? []);
  return named.length > 0 ? oneOf(name, named) : given;
}
