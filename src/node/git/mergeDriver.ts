import { spawnSync, type SpawnSyncReturns } from 'node:child_process';
import { message, refusal } from '../../core/base/message';
import type { Versions } from '../../core/merge/pieces';
import { DRIVER_COMMAND, DRIVER_SETTING } from '../../core/setup/packs/merge';
import { findGit, withoutRepositoryVariables } from './git';

function git(cwd: string, args: string[]): SpawnSyncReturns<Buffer> | undefined {
  const program = findGit();
  const options = { cwd, env: withoutRepositoryVariables(), windowsHide: true, maxBuffer: Infinity };
  return program === undefined ? undefined : spawnSync(program, args, options);
}

/** Git edits its own settings, since it knows where they are in a worktree or submodule, and locks them. */
export function setMergeDriver(root: string, isOn: boolean): void {
  const change = isOn ? ['--replace-all', DRIVER_SETTING, DRIVER_COMMAND] : ['--unset-all', DRIVER_SETTING];
  const result = git(root, ['config', '--local', ...change]);
  if (result?.status !== 0)
    throw refusal(
      message('Git could not change {0}: {1}', DRIVER_SETTING, result?.stderr?.toString().trim() ?? ''),
    );
}

/** Git's own merge of three files. Undefined when it leaves a conflict. */
export function cleanMergeOf({ base, ours, theirs }: Versions<string>): Buffer | undefined {
  const result = git(process.cwd(), ['merge-file', '--stdout', '--', ours, base, theirs]);
  return result?.status === 0 ? result.stdout : undefined;
}
