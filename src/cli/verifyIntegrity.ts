import type { Command } from 'commander';
import { inEnglish } from '../core/base/message';
import { checkIntegrity, describeChecked, differs } from '../core/losses/integrity';
import { projectOf } from '../workflows/frontEnd';
import { recordChecksums } from '../workflows/integrity';
import { acting } from './frontEnd';
import { oneLine, say } from './output';
import { addWriteFlags, type WriteFlags } from './writeFlags';

export function register(program: Command): void {
  const command = program
    .command('verify-integrity')
    .description('compare the bank with its recorded checksums')
    .option('--accept', 'record the bank as it is now');
  addWriteFlags(command).action(run);
}

async function run({ accept = false, ...flags }: WriteFlags & { accept?: boolean }): Promise<void> {
  const front = acting(flags);
  const checked = await checkIntegrity(projectOf(front));
  for (const each of checked)
    say(oneLine(`${differs(each) ? '✗' : '✓'} ${inEnglish(describeChecked(each))}`));
  await recordChecksums(front, checked, accept);
  if (accept || !checked.some(differs)) return;
  say('If that is meant, run "mb verify-integrity --accept".');
  process.exitCode = 1;
}
