import { Command, CommanderError } from 'commander';
import { version } from '../../package.json';
import { UserError } from '../core/message';
import { EXAMPLES } from './examples';
import { complain } from './output';

function exitCodeOf(error: unknown): number {
  // Commander has already printed its help or complaint.
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : 2;
  if (error instanceof UserError) {
    complain(`mb: ${error.message}`);
    return error.kind === 'refused' ? 1 : 2;
  }
  complain(`mb: ${error instanceof Error ? (error.stack ?? error.message) : String(error)}`);
  return 2;
}

export function runProgram(commands: { register(program: Command): void }[]): void {
  const program = new Command('mb')
    .description('Keeps the memory bank that your AI coding agent reads true, small, intact and loaded.')
    .version(version)
    .showHelpAfterError('Run "mb --help" for the commands and their options.')
    .exitOverride();
  for (const command of commands) command.register(program);
  for (const command of [program, ...program.commands]) {
    const examples = EXAMPLES[command.name()];
    if (examples) command.addHelpText('after', ['\nExamples:', ...examples].join('\n  '));
  }
  const args = process.argv.slice(2);
  program.parseAsync(args.length > 0 ? args : ['--help'], { from: 'user' }).catch((error: unknown) => {
    process.exitCode = exitCodeOf(error);
  });
}
