import { setMaxListeners } from 'node:events';
import path from 'node:path';
import type { Workspace } from '../core/base/ports';
import type { Buffers } from './files/buffers';
import { nodeFiles } from './files/files';
import { nodeUserFiles } from './files/userFiles';
import { nodeGit } from './git/git';
import { bankInMainWorktree } from './git/mainWorktree';
import { nodeSnapshots } from './losses/snapshots';
import { nodeLocalLedger } from './store/localLedger';
import { tooPrivateFor } from './writing/protection/protection';

export interface OpenOptions {
  /** False where git must not run, as in an untrusted window. */
  git?: boolean;
  buffers?: Buffers;
  /** Ends long work at its next pause. */
  signal?: AbortSignal;
}

function localDate(now: Date): string {
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

export function nodeWorkspace(root: string, { git = true, buffers, signal }: OpenOptions = {}): Workspace {
  // Each running git process listens.
  if (signal) setMaxListeners(0, signal);
  return {
    name: path.basename(root),
    files: nodeFiles(root, buffers, git),
    userFiles: nodeUserFiles(),
    git: git ? nodeGit(root, { signal }) : undefined,
    snapshots: nodeSnapshots(root, git),
    tooPrivateFor: git ? (pages, files) => tooPrivateFor(root, pages, files) : undefined,
    localLedger: nodeLocalLedger(root, git),
    bankInMainWorktree: git ? () => bankInMainWorktree(root) : undefined,
    today: localDate(new Date()),
    async pause() {
      await new Promise(setImmediate);
      signal?.throwIfAborted();
    },
  };
}
