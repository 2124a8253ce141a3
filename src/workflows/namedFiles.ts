import path from 'node:path';
import type { PageSet } from '../core/bank/bank';
import { message, UserError } from '../core/base/message';
import { baseName, isInside } from '../core/base/paths';
import { guardedPaths } from '../core/losses/guardedFiles';
import { endsIn } from '../core/project/pathIndex';
import { pathFrom, realPathOf, withSlashes } from '../node/files/boundary';
import { versionsOf } from '../node/losses/keptVersions';
import { openProject, projectPathOf } from '../node/project';

/** The files, present or gone, that a user in `cwd` means by a path, a folder, or a name with or without `.md`. */
export async function filesNamed(
  root: string,
  cwd: string,
  name: string,
): Promise<{ files: string[]; folder?: string }> {
  const project = openProject(root);
  const stored = (await versionsOf(root)).map((version) => version.path);
  const known = await guardedPaths(project, stored);
  const spelt = path.resolve(cwd, name);
  const real = path.join(realPathOf(path.dirname(spelt)), path.basename(spelt));
  const [given = '', asSpelt = '', tail = ''] = [
    pathFrom(root, real),
    pathFrom(root, spelt),
    withSlashes(name),
  ].map((each) => each.normalize());
  const endingIn = (files: string[]): string[] =>
    files.filter((file) =>
      [tail, `${tail}.md`].some((end) => `/${file}`.toLowerCase().endsWith(`/${end}`.toLowerCase())),
    );
  const exact = [asSpelt, given, tail].find((file) => known.includes(file));
  if (exact !== undefined) return { files: [exact] };
  // Before bare names, since `memory-bank` is also the name of a rule file.
  const inside = known.filter((file) => isInside(given, file));
  if (inside.length > 0) return { files: inside, folder: given };
  const committed = (await project.history())?.paths() ?? [];
  // A folder of a bank need hold no page.
  const isInBank = known.some(
    (page) => path.posix.dirname(page) !== '.' && isInside(path.posix.dirname(page), given),
  );
  if (isInBank && committed.some((file) => file !== given && isInside(given, file)))
    return { files: [], folder: given };
  if (endingIn(known).length > 0) return { files: endingIn(known) };
  // A page whose deletion was committed is known to git alone.
  const pages = committed.includes(given)
    ? [given]
    : endingIn(committed.filter((file) => known.some((page) => isInside(path.posix.dirname(page), file))));
  if (pages.length > 0) return { files: pages };
  throw new UserError(message('{0} is no bank file, and has no saved version.', name));
}

export function oneOf(name: string, files: string[]): string {
  const [file] = files;
  if (file !== undefined && files.length === 1) return file;
  throw new UserError(message('{0} can mean several files: {1}. Name one of them.', name, files.join(', ')));
}

/** A bare name that several banks have is refused: a mark on a page that nobody read would hide its age. */
export function pageNamed(root: string, pageSets: PageSet[], name: string): string {
  const given = projectPathOf(root, name);
  if (pageSets.some(({ files }) => files.some(({ path }) => path === given))) return given;
  const named = pageSets.flatMap(
    ({ files }) => files.find(({ path }) => baseName(path) === name)?.path ?? [],
  );
  return named.length > 0 ? oneOf(name, named) : given;
}

/** The pages meant by paths, folders, or names with or without `.md`. */
export function pagesNamed(
  root: string,
  pageSets: PageSet[],
  names: string[],
  cwd = process.cwd(),
): string[] {
  const pages = pageSets.flatMap(({ files }) => files.map(({ path }) => path));
  return names.flatMap((name) => {
    const given = projectPathOf(root, path.resolve(cwd, name));
    const inside = pages.filter((page) => isInside(given, page));
    const tails = [name, `${name}.md`].map(withSlashes);
    const named =
      inside.length > 0 ? inside : pages.filter((page) => tails.some((tail) => endsIn(page, tail)));
    if (named.length === 0)
      throw new UserError(message('{0} is not a readable file of a memory bank.', name));
    return named;
  });
}
