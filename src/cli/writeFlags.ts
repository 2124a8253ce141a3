import type { Command } from 'commander';

export interface WriteFlags {
  dryRun?: boolean;
  yes?: boolean;
}

export function addWriteFlags(command: Command): Command {
  return command
    .option('--dry-run', 'print the diff and change nothing')
    .option('-y, --yes', 'do not ask first');
}
