import { Command, CommanderError } from 'commander';
import { version } from '../../package.json';
import { UserError } from '../core/message';
import * as check from './check';
import * as clean from './clean';
import * as context from './context';
import * as handoff from './handoff';
import * as history from './history';
import * as init from './init';
import { complain } from './output';
import * as packs from './packs';
import * as query from './query';
import * as restore from './restore';
import * as reviewed from './reviewed';
import * as rules from './rules';
import * as servers from './servers';
import * as status from './status';
import * as undo from './undo';
import * as update from './update';

const COMMANDS = [
  init,
  status,
  check,
  update,
  reviewed,
  clean,
  context,
  query,
  handoff,
  rules,
  packs,
  history,
  restore,
  undo,
  servers,
];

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

const program = new Command('mb')
  .description('Keeps the memory bank that your AI coding agent reads true, small, intact and loaded.')
  .version(version)
  .showHelpAfterError('Run "mb --help" for the commands and their options.')
  .exitOverride();
for (const command of COMMANDS) command.register(program);

program.parseAsync().catch((error: unknown) => {
  process.exitCode = exitCodeOf(error);
});
