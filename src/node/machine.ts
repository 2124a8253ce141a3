import type { Machine } from '../core/features/doctor/examination';
import { isLinkedWorktree } from './commit';
import { hookFailures, hookLogOf } from './hooks/log';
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
