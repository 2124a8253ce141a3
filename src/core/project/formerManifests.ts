import type { Files } from '../base/ports';
import type { Commit, History } from './history';
import type { Table } from './keptFacts';
import type { Manifest } from './manifests/manifest';
import { isManifest, readManifests } from './manifests/readers';
import type { Project } from './project';

const VERSIONS_READ = 200;

/** A manifest as it was before a commit changed it. Without a commit, the change is in the work tree. */
export interface FormerManifest {
  manifest: Manifest;
  changedBy?: Commit;
}

/** Reads one version of a manifest, without the files that it may refer to. */
export async function manifestFrom(path: string, text: string | undefined): Promise<Manifest | undefined> {
  const files: Files = {
    read: (other) =>
      Promise.resolve(other === path && text !== undefined ? { kind: 'text', text } : { kind: 'missing' }),
    list: () => Promise.resolve([]),
    kindOf: () => Promise.resolve(undefined),
  };
  return (await readManifests(files, [path]))[0];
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

function versionsOf(history: History | undefined, paths: string[]): Version[] {
  const committed = paths.flatMap((path): Version[] => {
    const blob = history?.touches(path)[0]?.change.newBlob;
    return blob ? [{ path, blob }] : [];
  });
  return [...committed.slice(0, VERSIONS_READ), ...replacedVersions(history?.commits ?? [])];
}

/** Null for the version that is still in the work tree. */
async function readVersion(
  { workspace }: Project,
  { path, changedBy }: Version,
  text?: string,
): Promise<Manifest | null | undefined> {
  const now = changedBy ? undefined : await workspace.files.read(path);
  return now?.kind === 'text' && now.text === text ? null : manifestFrom(path, text);
}

async function readFormerManifests(
  project: Project,
  kept: Table<Manifest | null | undefined>,
): Promise<FormerManifest[]> {
  const [history, current] = await Promise.all([project.history(), project.manifests()]);
  const versions = versionsOf(
    history,
    current.map(({ path }) => path),
  );
  const keys = versions.map(({ path, blob, changedBy }) => {
    const stamp = changedBy ? 'replaced' : project.workspace.files.stampOf?.(path);
    return stamp && `${blob} ${stamp} ${path}`;
  });
  const unread = versions.filter((_, at) => kept.get(keys[at]) === undefined);
  const texts = await project.blobs(unread.map(({ blob }) => blob));
  const former: FormerManifest[] = [];
  for (const [at, version] of versions.entries()) {
    const manifest = unread.includes(version)
      ? kept.set(keys[at], await readVersion(project, version, texts.get(version.blob)))
      : kept.get(keys[at]);
    if (manifest) former.push({ manifest, changedBy: version.changedBy });
  }
  return former;
}

/** Newest first, so the first that declares something tells which commit removed it. */
export function formerManifests(project: Project): Promise<FormerManifest[]> {
  return project.once('former manifests', async () =>
    (await project.keptById()).inMemory('former manifests', (kept: Table<Manifest | null | undefined>) =>
      readFormerManifests(project, kept),
    ),
  );
}
