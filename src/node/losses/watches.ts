import { message } from '../../core/message';
import type { Watch } from '../../core/ports';
import type { Operation } from '../store/operation';
import type { JournalEntry, Store } from '../store/store';

const isId = (id: unknown): boolean => typeof id === 'string' && /^[\da-f]{40,64}$/.test(id);

function isWatch(watch: Watch | null): boolean {
  if (!watch || !(watch.latest === null || isId(watch.latest))) return false;
  const { loss } = watch;
  return (
    !loss ||
    (isId(loss.before) && typeof loss.reason?.template === 'string' && Array.isArray(loss.reason.args))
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

/** They are one pinned entry of the journal, so pruning spares every copy that they name. Needs the lock. */
export async function writeWatches(store: Store, watches: Map<string, Watch>): Promise<void> {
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
  };
  if (JSON.stringify(old?.operation?.watches ?? {}) === JSON.stringify(operation.watches)) return;
  // At the head of the journal, every check finds it at the first read.
  await store.append(operation);
  if (old) store.forget(old.id);
}
