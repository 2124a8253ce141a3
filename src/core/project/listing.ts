import { baseName, folderOf, joinPath } from '../base/paths';
import type { Files, Git, Workspace } from '../base/ports';
import { FOREIGN_FOLDERS, isForeignFolder } from './fileKinds';
import { IgnoreRules } from './ignoreRules';

/** Without git to ask, a walk stops here. */
const WALK_LIMIT = 100_000;

const OTHERS = [
  '--others',
  '--exclude-standard',
  ...[...FOREIGN_FOLDERS].map((name) => `--exclude=${name}/`),
];

export interface Listing {
  /** Present and not ignored, tracked or not. */
  files: string[];
  ignoredFiles: string[];
  ignoredFolders: string[];
  /** Submodules and nested repositories, whose content is unknown. */
  closedFolders: string[];
  /** Tracked files that a sparse checkout leaves out. They exist, but cannot be read. */
  absentFiles: string[];
  /** The index's blob for each tracked path, including those deleted from the disk. */
  blobs: Map<string, string>;
  /** Git's tag for each tracked path that is marked skip-worktree or assume-unchanged. */
  marks: Map<string, string>;
  /** The tracked paths that git keeps as symbolic links. */
  links: string[];
  ignoreRules: IgnoreRules;
  fromGit: boolean;
  /** The folder of a repository that git refuses to read, since another user owns it. */
  distrusted?: string;
  /** The walk stopped early. */
  truncated: boolean;
}

const records = (output: Buffer): string[] => output.toString().normalize().split('\0').filter(Boolean);
const folders = (paths: string[]): string[] =>
  paths.flatMap((path) => (path.endsWith('/') ? [path.slice(0, -1)] : []));
const nonFolders = (paths: string[]): string[] => paths.filter((path) => !path.endsWith('/'));

async function listWithGit(
  git: Git,
  files: Files,
  onDistrust: (folder: string) => void,
): Promise<Listing | undefined> {
  const [listed, ignored] = await Promise.all([
    git.run(['ls-files', '-z', '-v', '--stage', '--deleted', ...OTHERS], { onDistrust }),
    git.run(['ls-files', '-z', '--ignored', '--directory', ...OTHERS]),
  ]);
  if (!listed || !ignored) return undefined;
  // The whole folder is ignored by a repository above it, which therefore knows nothing of it.
  if (records(ignored).includes('./')) return undefined;

  const blobs = new Map<string, string>();
  const marks = new Map<string, string>();
  const absentFiles: string[] = [];
  const links: string[] = [];
  const submodules: string[] = [];
  const untracked: string[] = [];
  const gone = new Set<string>();
  for (const record of records(listed)) {
    if (record.startsWith('? ')) {
      untracked.push(record.slice(2));
      continue;
    }
    const tab = record.indexOf('\t');
    const [mark = '', mode, blob = ''] = record.slice(0, tab).split(' ');
    const tag = mark.toUpperCase();
    const path = record.slice(tab + 1);
    if (tag === 'R') gone.add(path);
    else if (mode === '160000') submodules.push(path);
    else blobs.set(path, blob);
    if (mark !== 'H') marks.set(path, mark);
    if (mode === '120000' && tag !== 'R') links.push(path);
    if (tag === 'S' && !(await files.kindOf(path))) absentFiles.push(path);
  }
  const present = [...[...blobs.keys()].filter((path) => !gone.has(path)), ...nonFolders(untracked)];
  const ignoreRules = new IgnoreRules();
  for (const path of present)
    if (baseName(path) === '.gitignore') await ignoreRules.load(files, folderOf(path));
  return {
    files: present,
    ignoredFiles: nonFolders(records(ignored)),
    ignoredFolders: folders(records(ignored)),
    closedFolders: [...submodules, ...folders(untracked)],
    absentFiles,
    blobs,
    marks,
    links,
    ignoreRules,
    fromGit: true,
    truncated: false,
  };
}

async function listByWalking(files: Files): Promise<Listing> {
  const listing: Listing = {
    files: [],
    ignoredFiles: [],
    ignoredFolders: [],
    closedFolders: [],
    absentFiles: [],
    blobs: new Map(),
    marks: new Map(),
    links: [],
    ignoreRules: new IgnoreRules(),
    fromGit: false,
    truncated: false,
  };
  const queue = [''];
  for (const folder of queue) {
    if (listing.files.length + queue.length > WALK_LIMIT) return { ...listing, truncated: true };
    const entries = await files.list(folder);
    if (entries.some(({ name }) => name === '.gitignore')) await listing.ignoreRules.load(files, folder);
    for (const { name, kind, link } of entries) {
      const path = joinPath(folder, name.normalize());
      // As in git, a link to a folder is a file and is not followed.
      if (kind === 'file' || link)
        (listing.ignoreRules.ignores(path) ? listing.ignoredFiles : listing.files).push(path);
      else if (isForeignFolder(name) || listing.ignoreRules.ignores(`${path}/`))
        listing.ignoredFolders.push(path);
      else queue.push(path);
    }
  }
  return listing;
}

export async function listProject({ git, files }: Workspace): Promise<Listing> {
  let distrusted: string | undefined;
  const listing = git && (await listWithGit(git, files, (folder) => (distrusted = folder)));
  return listing ?? { ...(await listByWalking(files)), distrusted };
}
