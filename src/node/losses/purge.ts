import fs from 'node:fs';
import path from 'node:path';
import type { Watch } from '../../core/base/ports';
import { refuseIfInterrupted } from '../../core/project/interruption';
import { ledgerOf } from '../../core/verdicts/ledger/ledger';
import { entryAt, namesIn, realPathOf, realRootOf } from '../files/boundary';
import { openProject } from '../project';
import { localLedgerFile } from '../store/localLedger';
import { cacheFileOf, factsFolderOf } from '../store/location';
import { Store } from '../store/store';
import { readMark, readWatches, writeWatches } from './watches';

/** What holds no text: the user's choice to keep a file as it is, and the losses that git can still mend. */
function withoutCopies({ committedLosses, ...watch }: Watch): Watch | undefined {
  const inGit = committedLosses
    ?.filter(({ change }) => change.from)
    .map((loss) => ({ ...loss, before: loss.change.base, onlyCopy: false }));
  const isKept = watch.chosen && watch.committed && !watch.loss;
  if (isKept) return { ...watch, committedLosses: inGit };
  return inGit?.length ? { latest: null, time: watch.time, committedLosses: inGit } : undefined;
}

/** Erases every copy, and with them all that `undo` could take back. Returns how many there were. */
export async function purgeHistory(root: string, options: { dryRun?: boolean } = {}): Promise<number> {
  await refuseIfInterrupted(openProject(root));
  const store = new Store(root);
  // A cached finding can quote the bank.
  for (const cache of [cacheFileOf(realPathOf(root)), factsFolderOf(realPathOf(root))])
    if (cache && !options.dryRun) fs.rmSync(cache, { force: true, recursive: true });
  if (options.dryRun || !entryAt(store.folder)) return namesIn(store.objects).length;
  return store.locked(async () => {
    const [watches, mark] = [readWatches(store), readMark(store)];
    const kept = new Map<string, Watch>();
    for (const [file, watch] of watches) {
      const rest = withoutCopies(watch);
      if (rest) kept.set(file, rest);
    }
    for (const { id } of [...store.newestFirst()]) store.forget(id);
    const names = namesIn(store.objects);
    for (const name of names) fs.unlinkSync(path.join(store.objects, name));
    await writeWatches(store, kept, mark);
    return names.length;
  });
}

/** The verdicts on this machine quote private files, so they go too. A file that repeats no words stays. Returns how many went. */
export async function purgeLocalVerdicts(root: string, options: { dryRun?: boolean } = {}): Promise<number> {
  const { files } = await ledgerOf(openProject(root));
  const quoting = files.filter(
    ({ isLocal, fault, entries }) => isLocal && (fault || entries.some(({ evidence }) => evidence?.length)),
  );
  if (quoting.length > 0 && !options.dryRun)
    await new Store(root).locked(async () => {
      for (const file of quoting.flatMap(
        ({ path: planned }) => localLedgerFile(realRootOf(root), planned) ?? [],
      ))
        await fs.promises.rm(file, { force: true });
    });
  return quoting.flatMap(({ entries }) => entries).length;
}
