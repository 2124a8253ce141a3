import type { FileContent } from '../base/ports';
import type { Commit, History } from './history';
import type { Manifest } from './manifests/manifest';
import { isManifest, readManifest } from './manifests/readers';
import type { Project } from './project';

const VERSIONS_READ = 200;

/** A manifest as it was before a commit changed it. Without a commit, the change is in the work tree. */
export interface FormerManifest {
  manifest: Manifest;
  changedBy?: Commit;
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
}

function replacedVersions(commits: Commit[]): Version[] {
  const versions: Version[] = [];
  for (const changedBy of commits) {
    for (const { status, path, oldBlob } of changedBy.changes) {
      // Workflows change often and declare little.
      if ((status === 'modified' || status === 'deleted') && !path.includes('.github/') && isManifest(path))
        versions.push({ path, blob: oldBlob, changedBy });
      if (versions.length === VERSIONS_READ) return versions;
    }
  }
  return versions;
}

function versionsOf(history: History | undefined, current: Manifest[]): Version[] {
  const committed = current.flatMap(({ path }): Version[] => {
    const blob = history?.touches(path)[0]?.change.newBlob;
    return blob ? [{ path, blob }] : [];
  });
  return [...committed.slice(0, VERSIONS_READ), ...replacedVersions(history?.commits ?? [])];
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

/** Newest first, so the first that declares something tells which commit removed it. */
export function formerManifests(project: Project): Promise<FormerManifest[]> {
  return project.once('former manifests', async () => {
    const [history, current, kept] = await Promise.all([
      project.history(),
      project.manifests(),
      project.keptById(),
    ]);
    const former = await kept.each({
      table: 'former manifests',
      items: versionsOf(history, current),
      keyOf({ path, blob, changedBy }) {
        const stamp = changedBy ? 'replaced' : project.workspace.files.stampOf?.(path);
        return stamp && `${blob} ${stamp} ${path}`;
      },
      gather: (fresh) => readVersions(project, fresh),
    });
    return [...former].flatMap(([{ changedBy }, manifest]) => (manifest ? [{ manifest, changedBy }] : []));
  });
}
