import { CONFIG_FILE } from '../bank/config';
import { findBanks } from '../bank/discovery';
import { baseName, extensionOf, folderOf } from '../base/paths';
import type { Entry, Files } from '../base/ports';
import { headOf } from '../project/head';
import { parseCommits, RAW_OPTIONS, type Change } from '../project/history';
import { Project } from '../project/project';
import { asLegacyText } from './legacyText';
import { unseenCommitsOf } from './reflog';

/** How many versions of one file are searched for the text that is on disk. */
const VERSION_LIMIT = 200;

export const isSameText = (a: string | undefined, b: string | undefined): boolean =>
  a === b || a?.replaceAll('\r\n', '\n') === b?.replaceAll('\r\n', '\n');

/** Undefined too for what a filter has encrypted or swapped for a pointer. */
export async function committedText(project: Project, name: string | undefined): Promise<string | undefined> {
  const text = name && (await project.blobs([name])).get(name);
  if (text?.includes('\0') || text?.startsWith('version https://git-lfs')) return undefined;
  if (!name || !text?.includes('\uFFFD')) return text;
  return project.once(`legacy text of ${name}`, async () => {
    const bytes = await (await project.git())?.run(['cat-file', 'blob', name]);
    return bytes && !bytes.equals(Buffer.from(bytes.toString())) ? asLegacyText(bytes) : text;
  });
}

/** Empty files under these paths, which is all that finding a bank takes. */
function outlineOf(paths: Iterable<string>, disk: Files): Files {
  const folders = new Map<string, Entry[]>([['', []]]);
  const add = (path: string, kind: Entry['kind']): void => {
    if (kind === 'folder') folders.set(path, []);
    if (!folders.has(folderOf(path))) add(folderOf(path), 'folder');
    folders.get(folderOf(path))?.push({ name: baseName(path), kind, link: false });
  };
  for (const path of paths) add(path, 'file');
  return {
    read: (path) => (path === CONFIG_FILE ? disk.read(path) : Promise.resolve({ kind: 'text', text: '' })),
    list: (folder) => Promise.resolve(folders.get(folder) ?? []),
    kindOf: (path) => Promise.resolve(folders.has(path) ? 'folder' : 'file'),
  };
}

/** The files of HEAD's banks and those just deleted from them, looked for only when a page is gone from the disk. */
export function committedBankFiles(project: Project): Promise<string[]> {
  return project.once('committed bank files', async () => {
    const [{ blobs }, tree, { commits }] = await Promise.all([
      headOf(project),
      project.tree(),
      unseenCommitsOf(project),
    ]);
    const paths = new Set([
      ...blobs.keys(),
      ...commits.flatMap(({ changes }) => changes.map(({ path }) => path)),
    ]);
    const pages = [...paths].filter((path) => extensionOf(path) === 'md');
    if (pages.every((path) => tree.hasFile(path))) return [];
    const { name, today, files } = project.workspace;
    const banks = await findBanks(new Project({ name, today, files: outlineOf(paths, files) }));
    return banks.flatMap((bank) => bank.files.map(({ path }) => path));
  });
}

export interface DatedChange extends Change {
  commit: string;
  /** In seconds. */
  authoredAt: string;
  subject: string;
}

/** The newest changes to a file in the commits that `reach` names. */
export function changesAt(project: Project, path: string, reach: string[]): Promise<DatedChange[]> {
  return project.once(`changes at ${path} in ${reach.join()}`, async () => {
    const options = [
      '--full-history',
      '-m',
      '--no-renames',
      '--encoding=UTF-8',
      `--max-count=${VERSION_LIMIT}`,
    ];
    const format = '--format=/%H %P%n%at%n%s';
    const git = await project.git();
    const output = await git?.run([
      'log',
      ...RAW_OPTIONS,
      format,
      ...options,
      ...reach,
      '--',
      `:(literal)${path}`,
    ]);
    return (output ? parseCommits(output) : []).flatMap(({ id, date, subject, changes }) =>
      changes.map((change) => ({ ...change, commit: id, authoredAt: date, subject })),
    );
  });
}

/** The file's blobs on every branch, in the stash and in the reflog. */
export async function blobsEverAt(project: Project, path: string): Promise<string[]> {
  const changes = await changesAt(project, path, ['--all', '--reflog']);
  return [...new Set(changes.flatMap(({ oldBlob, newBlob }) => [newBlob, oldBlob]))].filter((blob) =>
    /[^0]/.test(blob),
  );
}

/** Whether HEAD is still what this project took it for. */
export function isHeadUnmoved(project: Project): Promise<boolean> {
  return project.once('head is unmoved', async () => {
    const [git, { id }] = await Promise.all([project.git(), headOf(project)]);
    return !id || (await git?.run(['rev-parse', '--verify', '--quiet', 'HEAD']))?.toString().trim() === id;
  });
}

export async function reflogOf(
  project: Project,
  ref: string,
): Promise<{ id: string; seconds: number; action: string }[]> {
  const output = await project.once(`reflog of ${ref}`, async () =>
    (await project.git())?.run(['log', '--walk-reflogs', '--max-count=20', '--format=%H %ct %gs', ref, '--']),
  );
  return [...(output?.toString() ?? '').matchAll(/^(\w+) (\d+) (.*)$/gm)].map(
    ([, id = '', seconds, action = '']) => ({
      id,
      seconds: Number(seconds),
      action,
    }),
  );
}

/** Whether a stash made since `time` took changes to this file off the disk. */
export async function wasStashedSince(project: Project, path: string, time: string): Promise<boolean> {
  for (const { id, seconds } of await reflogOf(project, 'refs/stash')) {
    if (seconds < Math.floor(Date.parse(time) / 1000)) break;
    const [stashed, base] = (await project.blobs([`${id}:./${path}`, `${id}^:./${path}`])).values();
    if (stashed !== base) return true;
  }
  return false;
}

/** Whether a reset has just moved HEAD away from a commit that lacks this file. */
export async function wasAbsentBeforeReset(project: Project, path: string): Promise<boolean> {
  const [last, former] = await reflogOf(project, 'HEAD');
  if (!last?.action.startsWith('reset:') || !former) return false;
  const name = `${former.id}:./${path}`;
  return (await project.blobs([name])).get(name) === undefined;
}
