import type { Project } from './project';

const namesIn = (output?: Buffer): string[] | undefined => output?.toString().normalize().split('\0');

/** The tracked paths that differ from the index or are gone. Undefined if git cannot tell. */
export function modifiedPaths(project: Project): Promise<string[] | undefined> {
  return project.once('modified paths', async () =>
    namesIn(await (await project.git())?.run(['ls-files', '-z', '--modified'])),
  );
}

/** The paths that differ from HEAD: changed, staged, deleted or new. None without git. */
export function uncommittedPaths(project: Project): Promise<string[]> {
  return project.once('uncommitted paths', async () => {
    const [git, tree] = await Promise.all([project.git(), project.tree()]);
    if (!git) return [];
    const [modified = [], staged] = await Promise.all([
      modifiedPaths(project),
      git.run(['diff-index', '-z', '--cached', '--name-only', '--relative', 'HEAD', '--']),
    ]);
    const changed = [...modified, ...(namesIn(staged) ?? [])];
    const untracked = tree.files.filter((path) => !tree.listing.blobs.has(path));
    return [...new Set([...changed, ...untracked])]
      .filter((path) => path !== '' && !tree.listing.closedFolders.includes(path))
      .sort();
  });
}
