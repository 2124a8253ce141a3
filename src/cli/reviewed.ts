import type { Command } from 'commander';
import type { Bank } from '../core/bank/bank';
import { findBanks } from '../core/bank/discovery';
import { baseName } from '../core/base/paths';
import { planMarkReviewed } from '../core/upkeep/update/reviewed';
import { oneOf } from '../node/losses/namedFiles';
import { findProjectRoot, openProject, projectPathOf } from '../node/project';
import { carryOut } from './plans';
import { addWriteFlags, type WriteFlags } from './writeFlags';

export function register(program: Command): void {
  const command = program
    .command('reviewed <file...>')
    .description('record that bank files needed no change');
  addWriteFlags(command).action(async (names: string[], flags: WriteFlags) => {
    const root = findProjectRoot(process.cwd());
    const project = openProject(root);
    const banks = await findBanks(project);
    const paths = names.map((name) => pageNamed(root, banks, name));
    await carryOut(root, await planMarkReviewed(project, paths), flags);
  });
}

/** A bare name that several banks have is refused: a mark on a page that nobody read would hide its age. */
function pageNamed(root: string, banks: Bank[], name: string): string {
  const given = projectPathOf(root, name);
  if (banks.some(({ files }) => files.some(({ path }) => path === given))) return given;
  const named = banks.flatMap(({ files }) => files.find(({ path }) => baseName(path) === name)?.path ?? []);
  return named.length > 0 ? oneOf(name, named) : given;
}
