import path from 'node:path';
import { message, UserError, withRemedy, type Message } from '../../core/base/message';
import { foldersAbove, isInside, relativePath } from '../../core/base/paths';
import { LOCAL_LEDGER, type Git } from '../../core/base/ports';
import { isFiltered } from '../../core/project/filters';
import { holdsVerdicts } from '../../core/verdicts/places';
import { entryAt } from '../files/boundary';
import { nodeFiles } from '../files/files';
import { asCheckedOut, committedCopies, refuseIfFiltered } from '../git/committedCopies';
import { nodeGit } from '../git/git';
import { Store } from '../store/store';
import { savedInEditor } from './seenEntries';
import { readWatches } from './watches';

const COMMITS_LISTED = 20;

export interface Version {
  /** Of a snapshot or a commit. Any start of it that is unique for the file will do. */
  id: string;
  /** ISO 8601. */
  time: string;
  path: string;
  title: Message;
  /** In bytes. */
  size: number;
}

/** Newest first, and each version of a file once. A file of verdicts is never edited, and so has no versions. */
export function storedVersions(store: Store): Version[] {
  const made: Omit<Version, 'size'>[] = [];
  const replaced: typeof made = [];
  for (const { operation } of store.newestFirst()) {
    if (!operation) continue;
    const { time, kind, undoneAt } = operation;
    const title = operation.byUser ? savedInEditor() : operation.title;
    const earlier = kind === 'plan' ? message('Before: {0}', title) : message('Earlier version');
    for (const { path, before, after, underBuffer } of operation.files) {
      if (holdsVerdicts(path) || isInside(LOCAL_LEDGER, path)) continue;
      if (after) made.push({ id: after, time, path, title });
      if (before && underBuffer && before !== underBuffer)
        replaced.push({
          id: before,
          time: justBefore(time),
          path,
          title: message('Unsaved text before: {0}', title),
        });
      else if (before && undoneAt)
        made.push({ id: before, time: undoneAt, path, title: message('Undo: {0}', title) });
      else if (before) replaced.push({ id: before, time: justBefore(time), path, title: earlier });
    }
  }
  // These outlast the entries that first named them.
  for (const [path, { latest, time, loss, committedLosses = [], gone }] of readWatches(store)) {
    if (latest) replaced.push({ id: latest, time, path, title: message('Found on disk') });
    for (const id of [
      gone?.copy,
      ...(loss?.later ?? []),
      loss?.before,
      ...committedLosses.map(({ before }) => before),
    ])
      if (id) replaced.push({ id, time: justBefore(time), path, title: message('Earlier version') });
  }
  const versions = new Map<string, Version>();
  for (const version of [...newestFirst(made), ...replaced]) {
    const key = `${version.id} ${version.path}`;
    const size = entryAt(path.join(store.objects, version.id))?.size;
    if (size !== undefined && !versions.has(key)) versions.set(key, { ...version, size });
  }
  return newestFirst([...versions.values()]);
}

function justBefore(time: string): string {
  return new Date((Date.parse(time) || 1) - 1).toISOString();
}

export function newestFirst<T extends Pick<Version, 'time'>>(versions: T[]): T[] {
  return versions.toSorted((a, b) => Date.parse(b.time) - Date.parse(a.time));
}

/** The repository that has a file's commits, which may be a submodule. There, its path and the one that its links lead to. */
function holderOf(root: string, projectPath: string): { git: Git; file: string; real: string } {
  const files = nodeFiles(root);
  const isRepository = (dir: string): boolean =>
    dir !== '' && files.realPath?.(dir) === dir && !!entryAt(path.join(root, dir, '.git'));
  const folder = foldersAbove(projectPath).find(isRepository) ?? '';
  return {
    git: nodeGit(path.join(root, folder)),
    file: relativePath(folder, projectPath),
    real: relativePath(folder, files.realPath?.(projectPath) ?? projectPath),
  };
}

/** The title of a restore's plan. */
export const restoring = (name: string): Message => message('Restore {0}', name);

export async function committedVersions(root: string, projectPath: string): Promise<Version[]> {
  const { git, file, real } = holderOf(root, projectPath);
  const options = [`--max-count=${COMMITS_LISTED}`, '--encoding=UTF-8', '--format=%H %ct %s'];
  const log = await git.run(['log', ...options, 'HEAD', '--', `:(literal)${file}`, `:(literal)${real}`]);
  const commits = [...(log?.toString() ?? '').matchAll(/^(\w+) (\d+) (.*)$/gm)];
  if (commits.length === 0) return [];
  const copies = await committedCopies(
    git,
    file,
    commits.map(([, id = '']) => id),
  );
  const versions = commits.flatMap(([, id = '', seconds, subject = ''], at) => {
    // The commit that deleted the file has no copy of it.
    const size = copies[at]?.length;
    const time = new Date(Number(seconds) * 1000).toISOString();
    return size === undefined
      ? []
      : [{ id, time, path: projectPath, title: message('Commit: {0}', subject), size }];
  });
  return versions[0] && (await isFiltered(git, real, versions[0].id)) ? [] : versions;
}

export async function bytesInCommit(
  root: string,
  projectPath: string,
  id: string,
): Promise<Buffer | undefined> {
  const { git, file, real } = holderOf(root, projectPath);
  const [bytes] = /^[^-:\0][^:\0]*$/.test(id) ? await committedCopies(git, file, [id]) : [];
  if (!bytes) return undefined;
  // The links may have led elsewhere in that commit.
  const isSameFile = (await git.run(['cat-file', 'blob', `${id}:./${real}`]))?.equals(bytes);
  if (isSameFile) return (await asCheckedOut(git, real, id)) ?? bytes;
  await refuseIfFiltered(git, real, id);
  return bytes;
}

/** `id` is the start of a snapshot's id, or anything by which git names a commit. */
export async function bytesOfVersion(root: string, file: string, id: string): Promise<Buffer> {
  const store = new Store(root);
  const [match, other] = storedVersions(store).filter(
    (version) => version.path === file && id.length >= 4 && version.id.startsWith(id.toLowerCase()),
  );
  if (other) throw new UserError(message('{0} has several versions that start with {1}.', file, id));
  const bytes = match ? store.load(match.id) : await bytesInCommit(root, file, id);
  if (bytes) return bytes;
  throw new UserError(
    match
      ? message('The snapshot of {0} is missing or damaged.', file)
      : withRemedy(message('{0} has no version {1}.', file, id), {
          job: 'history',
          advice: '"mb history" lists its versions.',
          file,
        }),
  );
}
