import type { Bank } from '../bank/bank';
import { configOf } from '../bank/config';
import { findBanks, isSharedFolder } from '../bank/discovery';
import { baseName, folderOf, isInside, joinPath } from '../base/paths';
import type { Watch } from '../base/ports';
import { isForeignFolder } from '../project/fileKinds';
import type { Project } from '../project/project';
import { committedBankFiles } from './commits';

const ATTACHMENT_LIMIT = 1000;

/** What editors, writers and file managers leave beside a file. */
const LITTER =
  /(?:~|\.(?:sw[a-p]|tmp(?:\.[\w.]+)?|vsctmp|memory-bank-draft))$|^(?:\.#|\.DS_Store$|Thumbs\.db$|\.git$)/;

const pagesOf = (banks: Bank[]): string[] =>
  banks.flatMap((bank) => bank.files.map(({ path }) => path.normalize()));

export const watchedPages = (watches: ReadonlyMap<string, Watch>): string[] =>
  [...watches].flatMap(([path, { isAttachment }]) => (isAttachment ? [] : [path]));

/** The pages that are in a bank now, or were at the last snapshot or commit. */
export async function guardedPaths(project: Project, watched: Iterable<string>): Promise<string[]> {
  const [{ exclude }, banks, committed] = await Promise.all([
    configOf(project),
    findBanks(project),
    committedBankFiles(project),
  ]);
  const former = [...watched, ...committed].filter(
    (path) => !exclude.some((folder) => isInside(folder, path)),
  );
  return [...new Set([...pagesOf(banks), ...former])];
}

/** Those of these files, present or gone, that are among `pages` or lie in a folder that is a bank's own. */
export function bankFilesAmong(paths: string[], pages: string[]): string[] {
  const namesIn = (dir: string): string[] => paths.filter((path) => folderOf(path) === dir).map(baseName);
  const own = [...new Set(pages.map(folderOf))].filter((dir) => !isSharedFolder(dir, namesIn(dir)));
  return paths.filter((path) => pages.includes(path) || own.some((dir) => isInside(dir, path)));
}

/** The files in a bank's own folder that are no pages, such as images and data. */
export async function attachmentsOf(project: Project, banks: Bank[]): Promise<string[]> {
  const files = project.listedFiles();
  const pages = new Set(pagesOf(banks));
  const folders: string[] = [];
  for (const { dir } of banks) {
    const names = (await files.list(dir)).map(({ name }) => name);
    if (!isSharedFolder(dir, names)) folders.push(dir);
  }
  const found = new Set<string>();
  for (const folder of folders) {
    if (found.size >= ATTACHMENT_LIMIT) break;
    for (const { name, kind, link } of await files.list(folder)) {
      const path = joinPath(folder, name).normalize();
      if (link || LITTER.test(name) || pages.has(path)) continue;
      if (kind === 'file') found.add(path);
      else if (!isForeignFolder(name)) folders.push(path);
    }
  }
  return [...found].slice(0, ATTACHMENT_LIMIT);
}

/** All that a snapshot of these banks holds. */
export async function bankFilesOf(project: Project, banks: Bank[]): Promise<string[]> {
  return [
    ...banks.flatMap(({ files }) => files.map(({ path }) => path)),
    ...(await attachmentsOf(project, banks)),
  ];
}
