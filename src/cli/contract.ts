import { InvalidArgumentError, Option, type Command } from 'commander';
import { CONTRACT_HOURS, contractState, planContractEnd } from '../core/agents/contract/contracts';
import { message, UserError } from '../core/base/message';
import { carryOut } from '../workflows/carryOut';
import { startContract } from '../workflows/contract';
import { projectOf } from '../workflows/frontEnd';
import { acting } from './frontEnd';
import { oneLine, say } from './output';
import { addWriteFlags, type WriteFlags } from './writeFlags';

interface ContractFlags extends WriteFlags {
  hours: number;
  complete?: boolean;
  cancel?: boolean;
}

function hoursOf(given: string): number {
  if (!(Number(given) > 0 && Number(given) <= 8760))
    throw new InvalidArgumentError('It must be a number above 0, and at most a year.');
  return Number(given);
}

export function register(program: Command): void {
  const command = program
    .command('contract [task] [files...]')
    .description('agree on the files that a task may change, or show that agreement')
    .option('--hours <hours>', 'how long it holds', hoursOf, CONTRACT_HOURS)
    .addOption(new Option('--complete', 'end it as done').conflicts('cancel'))
    .option('--cancel', 'end it as given up');
  addWriteFlags(command).action(run);
}

async function run(
  task: string | undefined,
  files: string[],
  { hours, complete, cancel, ...flags }: ContractFlags,
): Promise<void> {
  const front = acting(flags);
  const project = projectOf(front);
  if (complete || cancel) {
    if (task !== undefined) throw new UserError(message('--complete and --cancel take no task.'));
    return void (await carryOut(front, await planContractEnd(project, complete ? 'complete' : 'cancelled')));
  }
  const options = { from: process.cwd(), hours };
  if (task !== undefined && (await startContract(front, task, files, options)) !== 'written') return;
  const { state, summary, contract } = await contractState(project.workspace.files, Date.now());
  say(summary);
  for (const { file } of state === 'active' ? (contract?.scope ?? []) : []) say(oneLine(`  ${file}`));
  if (state === 'damaged') process.exitCode = 1;
}
