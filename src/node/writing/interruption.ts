// A plan whose writer was stopped part of the way, so that some of its files are changed and others are not.
import { UserError } from '../../core/base/message';
import type { Interruption } from '../../core/base/ports';
import { sha256Of } from '../../core/base/sha256';
import { isLocked } from '../store/lock';
import type { FileRecord, Operation } from '../store/operation';
import type { Store } from '../store/store';
import { wasTorn } from './inPlace';
import { inspect, type Site } from './target';

function progressOf(site: Site, store: Store, record: FileRecord): 'written' | 'torn' | 'other' {
  try {
    const target = inspect(site, record.path);
    const hash = target.bytes ? sha256Of(target.bytes) : null;
    if (hash === record.after) return 'written';
    if (hash === record.before || !record.before || !record.after) return 'other';
    return wasTorn(target, store.load(record.before), store.load(record.after)) ? 'torn' : 'other';
  } catch (error) {
    if (error instanceof UserError) return 'other';
    throw error;
  }
}

/** One that was stopped before its first write or after its last is not, and neither is one that git has reverted. */
export function isHalfDone(site: Site, store: Store, { state, files }: Operation): boolean {
  if (state !== 'started') return false;
  const progress = new Set(files.map((record) => progressOf(site, store, record)));
  return progress.has('torn') || progress.size > 1;
}

/** `holdsLock` is false for a reader, to whom a plan that is being written is no interruption. */
export function interruptionIn(site: Site, store: Store, holdsLock: boolean): Interruption | undefined {
  for (const { operation } of store.newestFirst()) {
    if (operation?.kind !== 'plan' || operation.state === 'undone') continue;
    if (operation.state !== 'started' || (!holdsLock && isLocked(store.folder))) return undefined;
    const { title, time, files } = operation;
    return isHalfDone(site, store, operation)
      ? { title, time, paths: files.map(({ path }) => path) }
      : undefined;
  }
  return undefined;
}
