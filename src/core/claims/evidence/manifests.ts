import type { Message } from '../../base/message';
import { folderOf, isInside } from '../../base/paths';
import { textIn } from '../../base/textIn';
import type { FormerManifest } from '../../project/formerManifests';
import type { Manifest } from '../../project/manifests/manifest';
import type { Project } from '../../project/project';
import type { Destination, Page } from '../claim';
import { removedFrom } from './removedFrom';

export const removedFromManifest = (name: string, former: FormerManifest): Message =>
  removedFrom(name, former.manifest.path, former);

/** A manifest of the page's package, or of the workspace around it. */
export const isOwnPackage = ({ home }: Page, { path }: Manifest): boolean =>
  isInside(home, path) || isInside(folderOf(path), home);

/** The first line of a manifest that holds the name. */
export async function placeIn(project: Project, path: string, name: string): Promise<Destination> {
  const rows = (await textIn(project.workspace.files, path))?.split(/\r\n?|\n/) ?? [];
  const exact = rows.findIndex((row) => row.includes(`"${name}":`) || row.trimStart().startsWith(name));
  return { path, line: 1 + Math.max(0, exact >= 0 ? exact : rows.findIndex((row) => row.includes(name))) };
}
