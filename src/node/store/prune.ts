import fs from 'node:fs';
import path from 'node:path';
import { entryAt } from '../files/boundary';
import type { Store } from './store';

interface Bounds {
  /** Counted by kind, so that many snapshots of one kind cannot push out what `undo` needs. */
  entriesOfAKind: number;
  bytes: number;
}

const BOUNDS: Bounds = { entriesOfAKind: 100, bytes: 64 * 1024 * 1024 };

/** Drops the oldest entries, then the copies that nothing names. The newest of a kind and pinned ones stay. */
export function prune(store: Store, bounds = BOUNDS): void {
  const counts = new Map<string | undefined, number>();
  const kept = new Set<string>();
  let bytes = 0;
  for (const { id, text, operation } of store.newestFirst()) {
    // Any hash counts, so that a field from a later release or a damaged entry keeps its copy too.
    const added = [...new Set(text.match(/[0-9a-f]{64}/g))].filter((hash) => !kept.has(hash));
    // What is pinned stays anyway, and must not take the room of the history.
    if (!operation?.pinned)
      for (const hash of added) bytes += entryAt(path.join(store.objects, hash))?.size ?? 0;
    const count = (counts.get(operation?.kind) ?? 0) + 1;
    counts.set(operation?.kind, count);
    const fits = count <= bounds.entriesOfAKind && bytes <= bounds.bytes;
    if (fits || count === 1 || operation?.pinned) added.forEach((hash) => kept.add(hash));
    else store.forget(id);
  }
  for (const name of fs.readdirSync(store.objects)) {
    if (!kept.has(name)) fs.unlinkSync(path.join(store.objects, name));
  }
}
