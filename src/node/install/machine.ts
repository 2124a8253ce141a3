import type { Machine } from '../../core/setup/doctor/examination';
import { isLinkedWorktree } from '../git/commit';
import { hookFailures, hookLogOf } from '../session/log';
import { isReachable } from './launcher';
import { userSites } from './userFolders';

export async function machineOf(root: string): Promise<Machine> {
  return {
    hookFailures: hookFailures(root),
    hookLog: hookLogOf(root),
    isReachable: isReachable(),
    isLinkedWorktree: isLinkedWorktree(root),
    sites: await userSites(),
  };
}
