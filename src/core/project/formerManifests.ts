import type { Files } from '../base/ports';
import type { Commit, History } from './history';
import type { Manifest } from './manifests/manifest';
import { isManifest, readManifests } from './manifests/readers';
import type { Project } from './project';
import { repositoryOf } from './repository';

const VERSIONS_READ = 200;
const FEW_COMMITS = 300;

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

/** What `formerManifests` would read, where that is so little that it may as well go with another git call. */
export function fewManifestBlobs(project: Project, history: History): Promise<string[]> {
  return project.once('few manifest blobs', async () => {
    const [{ files }, { isPartial }] = await Promise.all([project.tree(), repositoryOf(project)]);
    // In a partial clone, one blob that is lacking would fail the whole call.
    if (isPartial || history.commits.length > FEW_COMMITS) return [];
    return versionsOf(history, files.filter(isManifest)).map(({ blob }) => blob);
  });
}

async function readFormerManifests(project: Project): Promise<FormerManifest[]> {
  const [history, current] = await Promise.all([project.history(), project.manifests()]);
  const versions = versionsOf(
    history,
    current.map(({ path }) => path),
  );
  const texts = await project.blobs(versions.map(({ blob }) => blob));
  const former: FormerManifest[] = [];
  for (const { path, blob, changedBy } of versions) {
    const now = changedBy ? undefined : await project.workspace.files.read(path);
    if (now?.kind === 'text' && now.text === texts.get(blob)) continue;
    const manifest = await manifestFrom(path, texts.get(blob));
    if (manifest) former.push({ manifest, changedBy });
  }
  return former;
}

/** Newest first, so the first that declares something tells which commit removed it. */
export function formerManifests(project: Project): Promise<FormerManifest[]> {
  return project.once('former manifests', () => readFormerManifests(project));
}
