// A submodule or nested repository, seen as a project of its own, for the history of a bank in it.
import { isInside, joinPath } from '../base/paths';
import { Project } from './project';

export interface InnerRepository {
  folder: string;
  /** Absent while it is not checked out. Its paths start from `folder`. */
  project?: Project;
}

export async function innerRepositoryAt(outer: Project, path: string): Promise<InnerRepository | undefined> {
  const folder = (await outer.tree()).listing.closedFolders.find((each) => isInside(each, path));
  if (folder === undefined) return undefined;
  return outer.once(`repository in ${folder}`, async () => {
    const { name, today, pause, files, git } = outer.workspace;
    // Git would answer for the repository around it.
    if (!git || !(await files.kindOf(joinPath(folder, '.git')))) return { folder };
    const project = new Project({
      name,
      today,
      pause,
      files: {
        read: (inner) => files.read(joinPath(folder, inner)),
        list: (inner) => files.list(joinPath(folder, inner)),
        kindOf: (inner) => files.kindOf(joinPath(folder, inner)),
      },
      git: { run: (args, options) => git.run(args, { ...options, folder }) },
    });
    return { folder, project };
  });
}
