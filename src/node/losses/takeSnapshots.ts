import { findBanks } from '../../core/bank/discovery';
import type { Watch } from '../../core/base/ports';
import { CommittedLosses } from '../../core/losses/committedLosses';
import { attachmentsOf, guardedPaths, watchedPages } from '../../core/losses/guardedFiles';
import { Judge } from '../../core/losses/judge';
import { nextWatch, plainWatch, type Choice } from '../../core/losses/nextWatch';
import { unseenCommitsOf } from '../../core/losses/reflog';
import { headOf } from '../../core/project/head';
import type { Project } from '../../core/project/project';
import { decodeText, encodeText, encodingOf } from '../files/encoding';
import type { FileRecord } from '../store/operation';
import type { Store } from '../store/store';
import { addChosen, addFound, addStreamed } from './seenEntries';
import { LARGEST_COPY, readSaved } from './snapshots';
import { readWatches, writeWatches } from './watches';

export type { Choice };

const ATTACHMENT_BYTES = 2 * LARGEST_COPY;

/** The last copy of a deleted file is spared from pruning for so long, and while any loss is open. */
const GONE_KEPT_MS = 30 * 24 * 60 * 60_000;

/** A document's text before something other than the user's typing began to edit it. */
export interface EditStart {
  text: string;
  /** It holds typing that was not saved. */
  isTyped: boolean;
}

/** Who changed the files, and which of them to look at. */
export interface Occasion {
  choices?: ReadonlyMap<string, Choice>;
  /** These files are compared with that text, and not with a half-written version that was saved since. */
  starts?: ReadonlyMap<string, EditStart>;
  /** The entry of a plan already holds the chosen versions. */
  byPlan?: boolean;
  /** Without it, every page. */
  only?: string[];
}

const tooLarge = (): Watch => ({ latest: null, time: new Date().toISOString(), isTooLarge: true });

/** The watch as if the start of the edit were the last snapshot. */
function rewound(watch: Watch, latest: string, isTyped: boolean, committed: string | undefined): Watch {
  if (watch.loss) return { ...watch, latest };
  return { ...watch, latest, committed, chosen: isTyped || (watch.chosen && watch.committed === committed) };
}

async function snapshotPages(
  root: string,
  store: Store,
  project: Project,
  watches: Map<string, Watch>,
  { choices, starts, byPlan, only }: Occasion,
): Promise<void> {
  const { snapshots } = project.workspace;
  if (!snapshots) return;
  const [paths, { blobs }] = await Promise.all([
    guardedPaths(project, watchedPages(watches)),
    headOf(project),
  ]);
  await project.blobs(paths.flatMap((path) => blobs.get(path) ?? []));
  const judge = new Judge(project, snapshots, paths);
  const commits = new CommittedLosses(project, snapshots, judge, new Map(watches));
  const wanted = new Set(only ?? paths);
  const [found, chosen]: [FileRecord[], FileRecord[]] = [[], []];
  for (const path of paths) {
    let watch = watches.get(path);
    const now = readSaved(root, path);
    if (now === undefined) {
      watches.set(path, watch ?? tooLarge());
      continue;
    }
    const choice = choices?.get(path);
    const { open, elsewhere } = await commits.of({ path, now, watch });
    const pending = choice?.settles ? elsewhere : [...open, ...elsewhere];
    const committedLosses = pending.length > 0 ? pending : undefined;
    // Asked for or not, a file gets its first snapshot, and a loss closes once its text is in another page.
    const mayClose = watch?.loss && watch.latest === (now?.id ?? null);
    if (watch && !wanted.has(path) && !mayClose) {
      watches.set(path, { ...watch, committedLosses });
      continue;
    }
    if (now) await store.save(now.bytes);
    const start = now && decodeText(now.bytes) !== undefined ? starts?.get(path) : undefined;
    if (start && watch) {
      const id = await store.save(encodeText(start.text, encodingOf(now?.bytes)));
      watch = rewound(watch, id, start.isTyped, blobs.get(path));
    }
    const next = await nextWatch(judge, { path, now, watch }, blobs.get(path), choice);
    const record = { path, before: watch?.latest ?? null, after: next.latest };
    if (start) await addStreamed(store, record);
    else if (record.after !== record.before) (choice ? chosen : found).push(record);
    watches.set(path, { ...next, committedLosses, mode: now?.mode ?? watch?.mode });
  }
  await addFound(store, found);
  if (!byPlan) await addChosen(store, chosen);
}

/** Only the last copy of each is kept, so that a large file which changes often cannot push pages out of the history. */
async function snapshotAttachments(
  root: string,
  store: Store,
  project: Project,
  watches: Map<string, Watch>,
  { choices }: Occasion,
): Promise<void> {
  const [present, { blobs }] = await Promise.all([
    attachmentsOf(project, await findBanks(project)),
    headOf(project),
  ]);
  const watched = [...watches].flatMap(([path, { isAttachment }]) => (isAttachment ? [path] : []));
  let room = ATTACHMENT_BYTES;
  for (const path of new Set([...watched, ...present])) {
    const watch = watches.get(path);
    if (watch && !watch.isAttachment) continue;
    const now = readSaved(root, path, Math.min(room, LARGEST_COPY));
    if (now) await store.save(now.bytes);
    room -= now?.bytes.length ?? 0;
    const next =
      now === undefined
        ? watch?.isTooLarge
          ? watch
          : tooLarge()
        : plainWatch({ path, now, watch }, blobs.get(path), choices?.get(path));
    watches.set(path, { ...next, isAttachment: true, mode: now?.mode ?? watch?.mode });
  }
}

function forgetLongGone(watches: Map<string, Watch>): void {
  if ([...watches.values()].some(({ loss, committedLosses }) => loss ?? committedLosses)) return;
  for (const [path, { latest, committed, gone, isTooLarge, time }] of watches) {
    const isRecent = gone && Date.now() - Date.parse(time) < GONE_KEPT_MS;
    if (!latest && !committed && !isTooLarge && !isRecent) watches.delete(path);
  }
}

/** Snapshots the bank files that changed, and notes which of them lost text. Needs the lock. */
export async function takeSnapshots(
  root: string,
  store: Store,
  project: Project,
  occasion: Occasion = {},
): Promise<void> {
  const watches = readWatches(store);
  await snapshotPages(root, store, project, watches, occasion);
  await snapshotAttachments(root, store, project, watches, occasion);
  if (watches.size === 0) return;
  forgetLongGone(watches);
  await writeWatches(store, watches, (await unseenCommitsOf(project)).mark);
}
