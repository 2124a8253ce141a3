import fs from 'node:fs';
import path from 'node:path';
import { UserError } from '../../core/base/message';
import type { Copy, Snapshots, Watch } from '../../core/base/ports';
import { onDemand } from '../../core/base/remembering';
import { sha256Of } from '../../core/base/sha256';
import { asLegacyText } from '../../core/losses/legacyText';
import { entryAt, isWithin, realPathOf, realRootOf, spellingOf } from '../files/boundary';
import { decodeText } from '../files/encoding';
import { placeOf } from '../files/standIns';
import { attempt } from '../files/systemErrors';
import { findGitFolders } from '../git/gitFolders';
import { Store } from '../store/store';
import { interruptionIn } from '../writing/interruption';
import { reachOf } from '../writing/protection/readers';
import { siteOf } from '../writing/target';
import { readCheckMark } from './checkMark';
import { readMark, readWatches } from './watches';

/** What git leaves in its directory while an operation waits for the user. */
const UNFINISHED = [
  'MERGE_HEAD',
  'SQUASH_MSG',
  'CHERRY_PICK_HEAD',
  'REVERT_HEAD',
  'rebase-merge',
  'rebase-apply',
];

export const LARGEST_COPY = 16 * 1024 * 1024;

export const textFrom = (bytes: Buffer): string => decodeText(bytes) ?? asLegacyText(bytes);

interface SavedFile extends Copy {
  bytes: Buffer;
  /** Without the rights that its folders withhold, since a restore may have to make those anew. */
  mode: number;
}

/** Null when there is no file; undefined when it is no regular file, too large, or outside the project. */
export function readSaved(
  root: string,
  projectPath: string,
  limit = LARGEST_COPY,
  git = true,
): SavedFile | null | undefined {
  const spelt = (git ? placeOf : spellingOf)(path.resolve(root), projectPath);
  if (spelt === undefined) return undefined;
  if (!entryAt(spelt)) return null;
  const real = realPathOf(spelt);
  const stats = isWithin(realRootOf(root), real) ? entryAt(real) : undefined;
  const bytes = stats?.isFile() && stats.size <= limit ? attempt(() => fs.readFileSync(real)) : undefined;
  if (!stats || !bytes) return undefined;
  const textOf = onDemand(() => textFrom(bytes));
  const idOf = onDemand(() => sha256Of(bytes));
  return {
    bytes,
    get mode() {
      return reachOf(real, stats, realRootOf(root));
    },
    get text() {
      return textOf();
    },
    get id() {
      return idOf();
    },
  };
}

/** A store that cannot be used must not stop a check. The next write says what is wrong with it. */
function usableStore(root: string, git: boolean): Store | undefined {
  try {
    return new Store(root, { git });
  } catch (error) {
    if (error instanceof UserError) return undefined;
    throw error;
  }
}

export function nodeSnapshots(root: string, git: boolean): Snapshots {
  let store: Store | undefined;
  const open = (): Store | undefined => (store ??= usableStore(root, git));
  return {
    watches() {
      const found = open();
      return Promise.resolve((found && attempt(() => readWatches(found))) ?? new Map<string, Watch>());
    },
    textOf(id) {
      const bytes = /^[\da-f]{64}$/.test(id) ? open()?.load(id) : undefined;
      return Promise.resolve(bytes && textFrom(bytes));
    },
    saved: (projectPath) => Promise.resolve(readSaved(root, projectPath, LARGEST_COPY, git)),
    interruption() {
      const found = open();
      return Promise.resolve(found && attempt(() => interruptionIn(siteOf(root), found, false)));
    },
    lastSnapshot() {
      const found = open();
      return Promise.resolve(found && attempt(() => readMark(found)));
    },
    lastCheck: () => Promise.resolve(git ? readCheckMark(root) : undefined),
    isMerging() {
      const own = findGitFolders(realRootOf(root))?.own;
      return Promise.resolve(own !== undefined && UNFINISHED.some((name) => entryAt(path.join(own, name))));
    },
  };
}
