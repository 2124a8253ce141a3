import { message, type Message } from '../../base/message';
import { folderOf, isInside } from '../../base/paths';
import { textIn } from '../../base/textIn';
import type { FormerManifest } from '../../project/formerManifests';
import { shortId } from '../../project/history';
import type { Manifest } from '../../project/manifests/manifest';
import type { Project } from '../../project/project';
import type { Destination, Page } from '../claim';

export function removedFromManifest(
  name: string,
  { manifest, changedBy, isByMerge }: FormerManifest,
): Message {
  if (isByMerge) return message('{0} was removed from {1}.', name, manifest.path);
  return changedBy
    ? message(
        '{0} was removed from {1} in {2} ({3}).',
        name,
        manifest.path,
        shortId(changedBy),
        changedBy.date,
      )
    : message('{0} was removed from {1} (not committed yet).', name, manifest.path);
}

/** A manifest of the page's package, or of the workspace around it. */
export const isOwnPackage = ({ home }: Page, { path }: Manifest): boolean =>
  isInside(home, path) || isInside(folderOf(path), home);

/** The first line of a manifest that holds the name. */
export async function placeIn(project: Project, path: string, name: string): Promise<Destination> {
  const rows = (await textIn(project.workspace.files, path))?.split(/\r\n?|\n/) ?? [];
  const exact = rows.findIndex((row) => row.includes(`"${name}":`) || row.trimStart().startsWith(name));
  return { path, line: 1 + Math.max(0, exact >= 0 ? exact : rows.findIndex((row) => row.includes(name))) };
}
