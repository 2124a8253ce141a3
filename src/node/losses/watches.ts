import { message } from '../../core/base/message';
import type { CommittedLoss, OpenLoss, ReflogMark, Watch } from '../../core/base/ports';
import type { Operation } from '../store/operation';
import type { JournalEntry, Store } from '../store/store';
import { asMark } from './checkMark';

const isId = (id: unknown): boolean => typeof id === 'string' && /^[\da-f]{40,64}$/.test(id);

const isLoss = (loss: OpenLoss | CommittedLoss | null): boolean =>
  !!loss && isId(loss.before) && typeof loss.reason?.template === 'string' && Array.isArray(loss.reason.args);

function isWatch(watch: Watch | null): boolean {
  if (!watch || !(watch.latest === null || isId(watch.latest))) return false;
  const { loss, committedLosses = [], gone } = watch;
  return (
    (!loss || isLoss(loss)) &&
    (!gone?.copy || isId(gone.copy)) &&
    Array.isArray(committedLosses) &&
    committedLosses.every((each) => isLoss(each) && isId(each.change?.id) && isId(each.change.base))
  );
}

function guardEntry(store: Store): JournalEntry | undefined {
  for (const entry of store.newestFirst()) if (entry.operation?.kind === 'guard') return entry;
  return undefined;
}

export function readWatches(store: Store): Map<string, Watch> {
  const watches = Object.entries(guardEntry(store)?.operation?.watches ?? {});
  return new Map(watches.filter(([, watch]) => isWatch(watch)));
}

export function readMark(store: Store): ReflogMark | undefined {
  return asMark(guardEntry(store)?.operation?.mark);
}

/** They are one pinned entry of the journal, so pruning spares every copy that they name. Needs the lock. */
export async function writeWatches(
  store: Store,
  watches: Map<string, Watch>,
  mark: ReflogMark | undefined,
): Promise<void> {
  const old = guardEntry(store);
  const operation: Operation = {
    kind: 'guard',
    time: new Date().toISOString(),
    title: message('Loss guard'),
    state: 'done',
    files: [],
    folders: [],
    pinned: true,
    watches: Object.fromEntries(watches),
    mark,
  };
  const was = [old?.operation?.watches ?? {}, old?.operation?.mark];
  if (JSON.stringify(was) === JSON.stringify([operation.watches, mark])) return;
  // At the head of the journal, every check finds it at the first read.
  await store.append(operation);
  if (old) store.forget(old.id);
}
