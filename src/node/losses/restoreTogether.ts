import { join } from 'node:path';
import { message, refusal, UserError, type Message } from '../../core/base/message';
import { folderOf, foldersAbove, isInside } from '../../core/base/paths';
import type { Git } from '../../core/base/ports';
import type { ChangePlan } from '../../core/changes/plan';
import { guardedPaths, watchedPages } from '../../core/losses/guardedFiles';
import { Judge } from '../../core/losses/judge';
import { lossesOf, type Loss } from '../../core/losses/losses';
import { refuseIfInterrupted } from '../../core/project/interruption';
import type { Project } from '../../core/project/project';
import { entryAt } from '../files/boundary';
import { asCheckedOut } from '../git/committedCopies';
import { openProject } from '../project';
import { Store } from '../store/store';
import { stepBackTo } from '../writing/reversal';
import { changedMeanwhile, changeOf, type Step } from '../writing/steps';
import { inspect, siteOf, type Site } from '../writing/target';
import { applySteps, type WriteOptions } from '../writing/writer';
import { goneFilesOf, type GoneFile } from './goneFiles';
import { readSaved, textFrom } from './snapshots';
import { bytesInCommit, restoring } from './versions';
import { readWatches } from './watches';

type Options = Pick<WriteOptions, 'buffers'> & { dryRun?: boolean };

interface Restoration {
  path: string;
  bytes: Buffer;
  mode?: number;
  /** It has no open loss, so it is never written over a file. */
  onlyIfAbsent?: boolean;
}

const noCopyOf = (path: string): UserError =>
  refusal(message('{0} cannot be restored, because no copy of it was kept.', path));

function lastRestoreIn(store: Store): number {
  for (const { operation } of store.newestFirst())
    if (operation?.state === 'done' && operation.title.template === restoring('').template)
      return Date.parse(operation.time);
  return 0;
}

async function bytesOfGone(
  store: Store,
  git: Git | undefined,
  { path, copy, inGit }: GoneFile,
): Promise<Buffer> {
  if (inGit && !inGit.mode.startsWith('100'))
    throw refusal(
      message(
        '{0} is a link or a submodule. "git restore --source {1} {0}" brings it back.',
        path,
        inGit.revision || 'HEAD',
      ),
    );
  const bytes =
    (copy && store.load(copy)) || (git && inGit && (await asCheckedOut(git, path, inGit.revision)));
  if (!bytes) throw noCopyOf(path);
  return bytes;
}

function stepFor(site: Site, { path, bytes, mode, onlyIfAbsent }: Restoration): Step {
  const target = inspect(site, path);
  if (onlyIfAbsent && target.disk) throw changedMeanwhile(target);
  return { ...stepBackTo(target, bytes), mode };
}

/** One plan, so one undo. Its notes name what cannot be restored. */
async function restore(
  root: string,
  project: Project,
  { name, folders, losses }: { name: string; folders: string[]; losses: Loss[] },
  options: Options,
): Promise<ChangePlan> {
  const [store, site, git] = [new Store(root), siteOf(root, options.buffers), await project.git()];
  const restoredAt = lastRestoreIn(store);
  const watches = readWatches(store);
  const pages = await guardedPaths(project, watchedPages(watches));
  const gone = await goneFilesOf(root, project, watches, { folders, pages, losses, restoredAt });
  const { snapshots } = project.workspace;
  const judge = snapshots && new Judge(project, snapshots, pages);
  // A renamed page would be there twice. A folder that is gone comes back whole all the same.
  const standing = folders.filter((folder) => entryAt(join(root, folder)));
  const hasMoved = async (path: string, bytes: Buffer): Promise<boolean | undefined> =>
    pages.includes(path) &&
    standing.some((folder) => isInside(folder, path)) &&
    judge?.hasMoved(path, textFrom(bytes));
  const others = new Map(gone.map((file) => [file.path, file]));
  const modeOf = (path: string): number | undefined =>
    watches.get(path)?.mode ?? (others.get(path)?.inGit?.mode === '100755' ? 0o755 : undefined);
  // By where the bytes are, since a page can be a link to another.
  const planned = new Map<string, { restoration: Restoration; step: Step }>();
  const notes: Message[] = [];
  const add = async (work: () => Promise<Restoration | undefined>): Promise<void> => {
    try {
      const restoration = await work();
      if (!restoration) return;
      const step = stepFor(site, restoration);
      planned.set(step.target.real, { restoration, step });
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      notes.push(error.reason);
    }
  };
  for (const { path, id } of losses) {
    await add(async () => {
      const bytes = store.load(id) ?? (git && (await bytesInCommit(root, path, id)));
      if (!bytes) throw noCopyOf(path);
      return { path, bytes, mode: modeOf(path) };
    });
    others.delete(path);
  }
  for (const file of others.values())
    await add(async () => {
      const [{ path }, bytes] = [file, await bytesOfGone(store, git, file)];
      return (await hasMoved(path, bytes))
        ? undefined
        : { path, bytes, mode: modeOf(path), onlyIfAbsent: true };
    });

  const [title, all] = [restoring(name), [...planned.values()]];
  const stepsOf = (locked: Site): Step[] => all.map(({ restoration }) => stepFor(locked, restoration));
  if (!options.dryRun && all.length > 0)
    await applySteps(root, title, stepsOf, { ...options, settles: true });
  return { title, changes: all.map(({ step }) => changeOf(step)), notes };
}

/** Brings back all that a folder has lost. */
export async function restoreFolder(
  root: string,
  folder: string,
  options: Options = {},
): Promise<ChangePlan> {
  const project = openProject(root);
  await refuseIfInterrupted(project);
  const losses = (await lossesOf(project)).filter(({ path }) => isInside(folder, path));
  return restore(root, project, { name: folder || '.', folders: [folder], losses }, options);
}

/** Brings these files back from their open losses, and with them the rest of a folder that was deleted or cleared. */
export async function restoreLosses(
  root: string,
  files: string[],
  options: Options = {},
): Promise<ChangePlan> {
  const project = openProject(root);
  const [open, wanted] = [await lossesOf(project), new Set(files)];
  const losses = open.filter(({ path }) => wanted.has(path));
  const isGone = (path: string): boolean => readSaved(root, path, 0) === null;
  const deleted = losses.map(({ path }) => path).filter(isGone);
  const emptied = deleted.map(
    (path) => foldersAbove(path).findLast(isGone) ?? (deleted.length > 1 ? folderOf(path) : ''),
  );
  // The project's root holds much besides a bank.
  const folders = [...new Set(emptied)].filter(
    (folder) => folder !== '' && open.every(({ path }) => wanted.has(path) || !isInside(folder, path)),
  );
  const [first = ''] = files;
  const holdsAll = (place: string): boolean => [...files, ...folders].every((path) => isInside(place, path));
  const name = [first, ...foldersAbove(first)].find(holdsAll) ?? '.';
  return restore(root, project, { name, folders, losses }, options);
}
