import { Command, CommanderError } from 'commander';
import { version } from '../../package.json';
import { EXAMPLES } from './examples';
import { fail } from './failure';
import { complain, say } from './output';

export async function runProgram(
  commands: { register(program: Command): void }[],
  args: string[],
): Promise<void> {
  const program = new Command('mb')
    .description('Keeps the memory bank that your AI coding agent reads true, small, intact and loaded.')
    .configureOutput({ writeOut: say, writeErr: complain })
    .version(version)
    .showHelpAfterError('Run "mb --help" for the commands and their options.')
    .exitOverride();
  for (const command of commands) command.register(program);
  for (const command of [program, ...program.commands]) {
    const examples = EXAMPLES[command.name()];
    if (examples) command.addHelpText('after', ['\nExamples:', ...examples].join('\n  '));
  }
  await program.parseAsync(args.length > 0 ? args : ['--help'], { from: 'user' }).catch((error: unknown) => {
    // Commander has already printed its help or complaint.
    if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : 2;
    else fail(error);
  });
}
