import path from 'node:path';
import { InvalidArgumentError, Option, type Command } from 'commander';
import {
  CONTRACT_HOURS,
  contractState,
  planContract,
  planContractEnd,
} from '../core/agents/contract/contracts';
import { message, UserError } from '../core/base/message';
import { findProjectRoot, openProject, projectPathOf } from '../node/project';
import { oneLine, say } from './output';
import { carryOut } from './plans';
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

function inProject(root: string, given: string): string {
  const file = projectPathOf(root, given);
  if (/^\.\.(?:\/|$)/.test(file) || path.isAbsolute(file))
    throw new UserError(message('{0} leads outside the project.', given));
  return /[\\/]$/.test(given) && file ? `${file}/` : file;
}

async function run(
  task: string | undefined,
  files: string[],
  { hours, complete, cancel, ...flags }: ContractFlags,
): Promise<void> {
  const root = findProjectRoot(process.cwd());
  const project = openProject(root);
  if ((complete || cancel) && task !== undefined)
    throw new UserError(message('--complete and --cancel take no task.'));
  if (complete || cancel)
    return void (await carryOut(
      root,
      await planContractEnd(project, complete ? 'complete' : 'cancelled'),
      flags,
    ));
  if (task !== undefined) {
    const scope = files.map((file) => inProject(root, file));
    if (!(await carryOut(root, await planContract(project, task, scope, Date.now(), hours), flags))) return;
  }
  const { state, summary, contract } = await contractState(project.workspace.files, Date.now());
  say(summary);
  for (const { file } of state === 'active' ? (contract?.scope ?? []) : []) say(oneLine(`  ${file}`));
  if (state === 'damaged') process.exitCode = 1;
}
