import type { Command } from 'commander';
import { findBanks } from '../core/bank/discovery';
import { planMarkReviewed } from '../core/features/update/reviewed';
import { baseName } from '../core/text/paths';
import { findProjectRoot, openProject, projectPathOf } from '../node/project';
import { addWriteFlags, carryOut, type WriteFlags } from './plans';

export function register(program: Command): void {
  const command = program
    .command('reviewed <file...>')
    .description('record that bank files needed no change');
  addWriteFlags(command).action(async (names: string[], flags: WriteFlags) => {
    const root = await findProjectRoot(process.cwd());
    const project = openProject(root);
    const files = (await findBanks(project)).flatMap((bank) => bank.files.map((file) => file.path));
    const paths = names.map((name) => {
      const given = projectPathOf(root, name);
      return files.find((file) => file === given) ?? files.find((file) => baseName(file) === name) ?? given;
    });
    await carryOut(root, await planMarkReviewed(project, paths), flags);
  });
}
