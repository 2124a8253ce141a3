import fs from 'node:fs';
import path from 'node:path';
import type { Watch } from '../../core/base/ports';
import { committedText } from '../../core/losses/commits';
import { guardedPaths, watchedPages } from '../../core/losses/guardedFiles';
import { Judge } from '../../core/losses/judge';
import { surveyLosses } from '../../core/losses/losses';
import { linesOf, wordCount, Wording } from '../../core/losses/wording';
import { headOf } from '../../core/project/head';
import { refuseIfInterrupted } from '../../core/project/interruption';
import { entryAt, realPathOf } from '../files/boundary';
import { attempt } from '../files/systemErrors';
import { openProject } from '../project';
import { cacheFileOf, factsFolderOf } from '../store/location';
import { Store } from '../store/store';
import type { WriteOptions } from '../writing/writer';
import { readMark, readWatches, writeWatches } from './watches';

/** Fewer words than this are not worth a question. */
const TRIFLE = 3;

/** The files that have lost text, or were deleted, of which a snapshot is the only copy. No snapshot need have seen it go. */
export async function onlyCopiesOf(root: string, { git }: WriteOptions = {}): Promise<string[]> {
  const project = openProject(root, { git });
  const { snapshots } = project.workspace;
  const watches = await snapshots?.watches();
  if (!snapshots || !watches?.size) return [];
  const [{ losses }, { blobs }] = await Promise.all([surveyLosses(project), headOf(project)]);
  const judge = new Judge(project, snapshots, await guardedPaths(project, watchedPages(watches)));
  const pages = new Wording([...(await judge.pageTexts()).values()]);
  const present = new Set<string>();
  for (const file of watches.keys()) present.add((await snapshots.saved(file))?.id ?? '');

  const isAtStake = async (file: string, watch: Watch): Promise<boolean> => {
    const isGone = (await snapshots.saved(file)) === null && !watch.gone?.isChosen;
    const last = isGone ? (watch.latest ?? watch.gone?.copy) : undefined;
    const committed = watch.gone?.committed ?? watch.committed;
    if (watch.isAttachment) return Boolean(last && !committed && !present.has(last));
    const own = losses.filter((loss) => loss.path === file);
    const copies =
      own.length > 0 ? [...own.map(({ id }) => id), watch.latest, ...(watch.loss?.later ?? [])] : [];
    const texts = await Promise.all([...copies, last].map(async (id) => id && snapshots.textOf(id)));
    const missing = pages.lacking(linesOf(texts.join('\n')));
    if (missing.length === 0) return false;
    const inGit = [blobs.get(file), committed, ...own.map(({ change }) => change?.from)];
    const held = await Promise.all(inGit.map(async (blob) => (await committedText(project, blob)) ?? ''));
    return wordCount(new Wording(held).lacking(missing)) >= TRIFLE;
  };
  const files: string[] = [];
  for (const [file, watch] of watches) if (await isAtStake(file, watch)) files.push(file);
  return files;
}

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
export async function purgeHistory(
  root: string,
  options: WriteOptions & { dryRun?: boolean } = {},
): Promise<number> {
  await refuseIfInterrupted(openProject(root, { git: options.git }));
  const store = new Store(root, options);
  const copies = (): string[] => attempt(() => fs.readdirSync(store.objects)) ?? [];
  // A cached finding can quote the bank.
  for (const cache of [cacheFileOf(realPathOf(root)), factsFolderOf(realPathOf(root))])
    if (cache && !options.dryRun) fs.rmSync(cache, { force: true, recursive: true });
  if (options.dryRun || !entryAt(store.folder)) return copies().length;
  return store.locked(async () => {
    const [watches, mark] = [readWatches(store), readMark(store)];
    const kept = new Map<string, Watch>();
    for (const [file, watch] of watches) {
      const rest = withoutCopies(watch);
      if (rest) kept.set(file, rest);
    }
    for (const { id } of [...store.newestFirst()]) store.forget(id);
    const names = copies();
    for (const name of names) fs.unlinkSync(path.join(store.objects, name));
    await writeWatches(store, kept, mark);
    return names.length;
  });
}
