// What a folder lacks beyond its open losses: short pages, images and data, whose going raises no finding.
import { isInside } from '../../core/base/paths';
import type { Git, Watch } from '../../core/base/ports';
import { bankFilesAmong } from '../../core/losses/guardedFiles';
import type { Loss } from '../../core/losses/losses';
import { headOf } from '../../core/project/head';
import type { Project } from '../../core/project/project';
import { readSaved } from './snapshots';

/** Deleting a folder takes a while, and the editor may record it in parts. */
const SAME_MOMENT_MS = 60_000;

export interface GoneFile {
  path: string;
  /** Its last snapshot, unless git has a newer version. */
  copy?: string;
  /** An empty revision is the index. */
  inGit?: { revision: string; mode: string; blob: string };
}

type Tracked = Map<string, NonNullable<GoneFile['inGit']>>;

async function filesIn(git: Git, revision: string, folders: string[]): Promise<Tracked> {
  const listing = revision ? ['ls-tree', '-r', '-z', revision] : ['ls-files', '-z', '--stage'];
  const output = await git.run([...listing, '--', ...folders.map((folder) => `:(literal)${folder || '.'}`)]);
  const records = (output?.toString() ?? '').matchAll(/(\d+) (?:blob |commit )?(\w+)(?: \d)?\t([^\0]+)\0/g);
  return new Map(
    [...records].map(([, mode = '', blob = '', path = '']) => [path.normalize(), { revision, mode, blob }]),
  );
}

/** What HEAD or the index holds, and what was deleted by the commits that hold these losses. */
async function trackedIn(project: Project, folders: string[], losses: Loss[]): Promise<Tracked> {
  const [git, { id }] = await Promise.all([project.git(), headOf(project)]);
  if (!git || !id) return new Map();
  const deleted: Tracked = new Map();
  for (const [commit, base] of new Map(
    losses.flatMap(({ change }) => (change ? [[change.id, change.base]] : [])),
  )) {
    const [before, after] = await Promise.all([filesIn(git, base, folders), filesIn(git, commit, folders)]);
    for (const [path, file] of before) if (!after.has(path)) deleted.set(path, file);
  }
  return new Map([...deleted, ...(await filesIn(git, '', folders)), ...(await filesIn(git, id, folders))]);
}

/**
 * The bank's files that went from these folders along with the losses. Without a loss, those that went last, unless a restore
 * has followed (`restoredAt`). What the user deleted at another time, or git took away, stays gone.
 */
export async function goneFilesOf(
  root: string,
  project: Project,
  watches: ReadonlyMap<string, Watch>,
  {
    folders,
    pages,
    losses,
    restoredAt,
  }: { folders: string[]; pages: string[]; losses: Loss[]; restoredAt: number },
): Promise<GoneFile[]> {
  if (folders.length === 0) return [];
  const [tracked, { listing }] = await Promise.all([trackedIn(project, folders, losses), project.tree()]);
  const absent = new Set(listing.absentFiles);
  const gone = [...new Set([...bankFilesAmong([...tracked.keys()], pages), ...watches.keys()])].filter(
    (path) =>
      folders.some((folder) => isInside(folder, path)) &&
      !absent.has(path) &&
      readSaved(root, path, 0) === null,
  );
  const now = Date.now();
  const timeOf = (path: string): number => {
    const watch = watches.get(path);
    return watch?.latest === null && !watch.isTooLarge ? Date.parse(watch.time) : now;
  };
  const since =
    losses.length > 0
      ? Math.min(...losses.map(({ path }) => timeOf(path))) - SAME_MOMENT_MS
      : Math.max(restoredAt, ...gone.map((path) => timeOf(path) - SAME_MOMENT_MS));

  return gone.flatMap((path): GoneFile[] => {
    const [watch, inGit] = [watches.get(path), tracked.get(path)];
    const last = watch?.gone ?? (watch && { copy: watch.latest ?? undefined, committed: watch.committed });
    const isChosen = watch?.gone?.isChosen;
    const wentAlong = timeOf(path) > since && !(isChosen && losses.length > 0);
    if (inGit) {
      const copy = last?.committed === inGit.blob || inGit.revision === '' ? last?.copy : undefined;
      return wentAlong || !isChosen ? [{ path, copy, inGit }] : [];
    }
    return wentAlong && !last?.committed ? [{ path, copy: last?.copy }] : [];
  });
}
