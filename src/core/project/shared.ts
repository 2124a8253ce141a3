import { isInside } from '../base/paths';
import type { Project } from './project';

/** Whether a merge can ever meet the file. Two branches that each date such a file would conflict, so none is dated. */
export async function isShared(project: Project, path: string): Promise<boolean> {
  const { files } = project.workspace;
  const tree = await project.tree();
  const isIgnored = (name: string): boolean =>
    !tree.hasFile(name) &&
    (tree.isIgnored(name) || tree.ignoredFolders.some((folder) => isInside(folder, name)));
  const isInGit = tree.listing.fromGit || (await files.kindOf('.git')) !== undefined;
  return isInGit && !isIgnored(files.realPath?.(path) ?? path);
}
