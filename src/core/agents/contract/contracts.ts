import { message, refusal, UserError, type Message } from '../../base/message';
import type { Files } from '../../base/ports';
import { textIn } from '../../base/textIn';
import { Draft } from '../../changes/draft';
import { setMember } from '../../changes/jsonEdits';
import type { ChangePlan } from '../../changes/plan';
import type { Project } from '../../project/project';
import { keepOutOfGit } from '../workingFiles';
import { CONTRACT_FILE, hasExpired, parseContract, type Contract } from './contract';

export const CONTRACT_HOURS = 8;

export interface ContractState {
  state: 'none' | 'damaged' | 'active' | 'expired' | 'ended';
  summary: Message;
  contract?: Contract;
}

export async function contractState(files: Files, now: number): Promise<ContractState> {
  if (!(await files.kindOf(CONTRACT_FILE)))
    return { state: 'none', summary: message('There is no task contract.') };
  const contract = parseContract(await textIn(files, CONTRACT_FILE));
  if (!contract)
    return {
      state: 'damaged',
      summary: message('{0} is not a valid contract, so it is not enforced.', CONTRACT_FILE),
    };
  const { task, status, expires_at: until = '?' } = contract;
  if (status !== 'active')
    return { contract, state: 'ended', summary: message('The last contract, "{0}", is {1}.', task, status) };
  return hasExpired(contract, now)
    ? { contract, state: 'expired', summary: message('The contract "{0}" expired at {1}.', task, until) }
    : { contract, state: 'active', summary: message('The contract "{0}" is active until {1}.', task, until) };
}

/** `scope` holds project paths, folders and patterns. An active contract for another task is not replaced. */
export async function planContract(
  project: Project,
  task: string,
  scope: string[],
  now: number,
  hours = CONTRACT_HOURS,
): Promise<ChangePlan> {
  if (task.trim() === '' || scope.length === 0)
    throw new UserError(message('A contract needs a task, and the files that it may change.'));
  const draft = new Draft(project.workspace.files);
  const title = message('Start a task contract');
  const entries = await Promise.all(
    scope.map(async (file) => {
      const kind = await draft.kindOf(file);
      return {
        file: kind === 'folder' ? `${file.replace(/\/$/, '')}/`.replace(/^\/$/, '*') : file,
        op: kind || /[*?]/.test(file) ? 'edit' : 'create',
      };
    }),
  );
  const { state, contract, summary } = await contractState(draft, now);
  const filesOf = (list: Contract['scope'] = []): string => list.map(({ file }) => file).join('\n');
  if (state === 'damaged') throw refusal(summary);
  if (state === 'active' && contract?.task !== task)
    throw refusal(message('{0} Complete or cancel it first.', summary));
  if (state === 'active' && filesOf(contract?.scope) === filesOf(entries))
    return { title, changes: [], notes: [summary] };

  const time = (at: number): string => new Date(at).toISOString().replace(/\.\d+Z$/, 'Z');
  // What the user has added to the contract holds while its task goes on.
  const earlier = state !== 'ended' && contract?.task === task ? contract : undefined;
  const fresh: Contract = {
    ...earlier,
    task,
    created_at: time(now),
    expires_at: time(now + hours * 3_600_000),
    scope: entries.map((entry) => ({ ...earlier?.scope.find(({ file }) => file === entry.file), ...entry })),
    approved_by: 'user',
    status: 'active',
  };
  await draft.write(CONTRACT_FILE, `${JSON.stringify(fresh, null, 2)}\n`);
  await keepOutOfGit(draft, project, CONTRACT_FILE);
  return { title, ...draft.changes() };
}

export async function planContractEnd(
  project: Project,
  status: 'complete' | 'cancelled',
): Promise<ChangePlan> {
  const draft = new Draft(project.workspace.files);
  const { contract, summary } = await contractState(draft, 0);
  if (contract?.status === 'active')
    await draft.write(
      CONTRACT_FILE,
      setMember((await textIn(draft, CONTRACT_FILE)) ?? '', ['status'], status) ?? '',
    );
  else draft.note(summary);
  return { title: message('End the task contract'), ...draft.changes() };
}
