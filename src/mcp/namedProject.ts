// Which project a call is about. In doubt, it is about none.
import path from 'node:path';
import { bankFor, type Bank } from '../core/bank/bank';
import { findBanks } from '../core/bank/discovery';
import { findProjectRoot, openProject, projectPathOf } from '../node/project';

export interface NamedProject {
  root: string;
  /** The package within it that was named, which has a bank of its own; else ''. */
  folder: string;
}

/** `home` is the only project that the server may answer for, if there is such a one. */
export async function projectNamed(name: unknown, home?: string): Promise<NamedProject> {
  if (home !== undefined && name === undefined) return { root: home, folder: '' };
  // A relative path would start from wherever the server happened to be started.
  if (typeof name !== 'string' || !path.isAbsolute(name))
    throw new Error('Give `project` as the absolute path of the project that you work in.');
  const root = findProjectRoot(name);
  if (home !== undefined && root !== home) throw new Error(`This server answers only for ${home}.`);
  const folder = projectPathOf(root, name);
  // A new project may lie inside another repository, such as one that keeps a home folder.
  if (folder !== '' && bankFor(await findBanks(openProject(root)), folder)?.home !== folder)
    throw new Error(
      `${name} has no memory bank of its own. It lies inside ${root}: give that as \`project\` only if it is the project that you work in.`,
    );
  return { root, folder };
}

/** A folder without a bank of its own may hold several packages or projects, and the first need not be the one meant. */
export function refuseDoubtfulBank({ root, folder }: NamedProject, banks: Bank[]): void {
  const homes = [...new Set(banks.map(({ home }) => home))];
  const [only = ''] = homes;
  if (homes.includes(folder) || (homes.length <= 1 && findProjectRoot(path.join(root, only)) === root))
    return;
  const folders = banks.map(({ dir }) => dir).join(', ');
  throw new Error(
    `${root} has no memory bank of its own, so nothing was written. If you mean one of those in it (${folders}), give \`file\` as the page's path from there.`,
  );
}
