import type { FileContent } from '../base/ports';
import { headOf, type Head } from './head';
import type { Commit, History } from './history';
import type { Manifest } from './manifests/manifest';
import { isManifest, readManifest } from './manifests/readers';
import type { Project } from './project';

const VERSIONS_READ = 200;

/** A manifest as it was before a commit changed it. Without a commit, the change is in the work tree. */
export interface FormerManifest {
  manifest: Manifest;
  changedBy?: Commit;
  /** What the commit left, unless that is the work tree's or nothing. */
  after?: Manifest;
  /** No commit changed it so: a merge did. */
  isByMerge?: boolean;
}

/** Reads one version of a manifest, without the files that it may refer to. */
export function manifestFrom(path: string, text: string | undefined): Promise<Manifest | undefined> {
  const content: FileContent = text === undefined ? { kind: 'missing' } : { kind: 'text', text };
  return readManifest(path, {
    read: (other) => Promise.resolve(other === path ? content : { kind: 'missing' }),
  });
}

interface Version {
  path: string;
  blob: string;
  changedBy?: Commit;
  newBlob?: string;
}

function replacedVersions(commits: Commit[]): Version[] {
  const versions: Version[] = [];
  for (const changedBy of commits) {
    for (const { status, path, oldBlob, newBlob } of changedBy.changes) {
      // Workflows change often and declare little.
      if ((status === 'modified' || status === 'deleted') && !path.includes('.github/') && isManifest(path))
        versions.push({
          path,
          blob: oldBlob,
          changedBy,
          newBlob: status === 'deleted' ? undefined : newBlob,
        });
      if (versions.length === VERSIONS_READ) return versions;
    }
  }
  return versions;
}

function versionsOf(history: History | undefined, head: Head, current: Manifest[]): Version[] {
  const committed = current.flatMap(({ path }): Version[] => {
    const blob = head.blobs.get(path);
    return blob ? [{ path, blob }] : [];
  });
  return [...committed.slice(0, VERSIONS_READ), ...replacedVersions(history?.commits ?? [])];
}

const placeOf = (path: string, blob?: string): string => `${blob} ${path}`;

/** The last versions on branches, which a merge replaced and no commit did. */
function tipsOf(versions: Version[]): Version[] {
  const known = new Set(versions.map(({ path, blob }) => placeOf(path, blob)));
  return versions.flatMap(({ path, newBlob, changedBy }) =>
    newBlob && !known.has(placeOf(path, newBlob)) ? { path, blob: newBlob, changedBy, newBlob } : [],
  );
}

/** False for a version that is still the work tree's. */
async function readVersions(
  project: Project,
  versions: Version[],
): Promise<(Manifest | false | undefined)[]> {
  const texts = await project.blobs(versions.map(({ blob }) => blob));
  return Promise.all(
    versions.map(async ({ path, blob, changedBy }) => {
      const now = changedBy ? undefined : await project.workspace.files.read(path);
      return now?.kind === 'text' && now.text === texts.get(blob)
        ? false
        : manifestFrom(path, texts.get(blob));
    }),
  );
}

/** Newest first. */
export function formerManifests(project: Project): Promise<FormerManifest[]> {
  return project.once('former manifests', async () => {
    const [history, head, current, kept] = await Promise.all([
      project.history(),
      headOf(project),
      project.manifests(),
      project.keptById(),
    ]);
    const versions = versionsOf(history, head, current);
    const tips = tipsOf(versions);
    const read = await kept.each({
      table: 'former manifests',
      items: [...versions, ...tips],
      keyOf({ path, blob, changedBy }) {
        const stamp = changedBy ? 'replaced' : project.workspace.files.stampOf?.(path);
        return stamp && `${blob} ${stamp} ${path}`;
      },
      gather: (fresh) => readVersions(project, fresh),
    });
    const byPlace = new Map([...read].map(([{ path, blob }, manifest]) => [placeOf(path, blob), manifest]));
    const replaced = tips.filter(({ path, blob }) => head.blobs.get(path) !== blob);
    return [...versions, ...replaced].flatMap((version) => {
      const { path, changedBy, newBlob } = version;
      const manifest = read.get(version);
      return manifest ? { manifest, changedBy, after: byPlace.get(placeOf(path, newBlob)) || undefined } : [];
    });
  });
}

/** The change that removed something. A later one on another branch can still have declared it. */
export function removalAmong(
  versions: FormerManifest[],
  declares: (manifest: Manifest) => unknown,
): FormerManifest | undefined {
  const declaring = versions.filter(({ manifest }) => declares(manifest));
  const [last] = declaring;
  return declaring.find(({ after }) => !after || !declares(after)) ?? (last && { ...last, isByMerge: true });
}
