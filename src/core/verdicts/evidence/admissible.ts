import { ruleFilesOf } from '../../agents/ruleFiles';
import type { Bank } from '../../bank/bank';
import { isBankFolderName } from '../../bank/layouts';
import { baseName, isInside } from '../../base/paths';
import { isOurOwn } from '../../project/fileKinds';
import type { Project } from '../../project/project';

/** Tells the paths that can be evidence. Notes for agents cannot, or a bank would confirm itself. */
export async function admissibleIn(project: Project, banks: Bank[]): Promise<(path: string) => boolean> {
  const notes = new Set([
    ...(await ruleFilesOf(project)),
    ...banks.flatMap(({ files }) => files.map(({ path }) => path)),
  ]);
  const folders = banks.map(({ dir }) => dir).filter((dir) => isBankFolderName(baseName(dir)));
  return (path) =>
    path !== '' && isOurOwn(path) && !notes.has(path) && !folders.some((folder) => isInside(folder, path));
}
