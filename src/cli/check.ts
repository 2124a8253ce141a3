// A check that the cache answers needs no parser, so this file imports none.
import { Option, type Command } from 'commander';
import { expectShortRun } from '../node/shortRun';
import { cachedCheck } from './cachedCheck';
import type { CheckFlags } from './freshCheck';
import { addWriteFlags } from './writeFlags';

const FORMATS: CheckFlags['format'][] = ['text', 'json', 'sarif', 'github'];

export function register(program: Command): void {
  const command = program
    .command('check [dir]')
    .description('report what the bank gets wrong')
    .addOption(new Option('--format <format>', 'how to print the findings').choices(FORMATS).default('text'))
    .option('--strict', 'exit with 1 on warnings too')
    .option('--since <ref>', 'only what is new since that commit, and the statements that the change touches')
    .option('--fix', 'apply the safe fixes first');
  addWriteFlags(command).action(run);
}

async function run(dir: string | undefined, flags: CheckFlags): Promise<void> {
  expectShortRun();
  const { format, strict, ...others } = flags;
  // Annotations depend on the environment, which the cache does not see.
  if (format !== 'github' && Object.keys(others).length === 0) await cachedCheck({ dir, format, strict });
  else await (await import('./freshCheck')).freshCheck(dir, flags);
}
