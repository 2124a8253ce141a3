import type { Command } from 'commander';
import { inEnglish } from '../core/base/message';
import { checkIntegrity, describeChecked, differs, planChecksums } from '../core/losses/integrity';
import { findProjectRoot, openProject } from '../node/project';
import { oneLine, say } from './output';
import { carryOut } from './plans';
import { addWriteFlags, type WriteFlags } from './writeFlags';

export function register(program: Command): void {
  const command = program
    .command('verify-integrity')
    .description('compare the bank with its recorded checksums')
    .option('--accept', 'record the bank as it is now');
  addWriteFlags(command).action(run);
}

async function run({ accept = false, ...flags }: WriteFlags & { accept?: boolean }): Promise<void> {
  const root = findProjectRoot(process.cwd());
  const project = openProject(root);
  const checked = await checkIntegrity(project);
  for (const each of checked)
    say(oneLine(`${differs(each) ? '✗' : '✓'} ${inEnglish(describeChecked(each))}`));
  const plan = await planChecksums(project, checked, accept);
  if (plan.changes.length > 0) await carryOut(root, plan, flags);
  if (accept || !checked.some(differs)) return;
  say('If that is meant, run "mb verify-integrity --accept".');
  process.exitCode = 1;
}
