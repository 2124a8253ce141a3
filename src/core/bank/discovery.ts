import { compareText, indexBy, wordSet } from '../base/grouping';
import { message } from '../base/message';
import { baseName, extensionOf, folderOf, isInside, joinPath } from '../base/paths';
import type { Files } from '../base/ports';
import { tokensBySize } from '../base/tokens';
import { frontMatterText } from '../markdown/frontMatter';
import { isForeignFolder, isSourceFile } from '../project/fileKinds';
import type { FileTree } from '../project/fileTree';
import { isManifest } from '../project/manifests/readers';
import type { Project } from '../project/project';
import type { Bank, BankFile, CoreRole, PageFile } from './bank';
import { configOf } from './config';
import {
  bankHome,
  CORE_ROLES,
  coreRoleOf,
  fileNameAmong,
  holdsBank,
  INDEX_PAGE,
  INDEXED_PAGES,
  isBankFolderName,
  JOURNAL_NAMES,
  layoutOf,
  REQUIRED_ROLES,
  shortRoleOf,
} from './layouts';
import { extraRoleOf } from './roles';
import { topicsFolderOf, withTopics } from './topics';

/** A bank below one of these is a sample or a copy: it does not describe this project. */
const COPY_FOLDERS = wordSet(`template templates fixture fixtures testdata test tests example examples sample
  samples old legacy deprecated archive archived backup backups worktrees`);

/** These hold other things too, so only their core files and topics belong to the bank. */
const SHARED_FOLDERS = wordSet('docs doc documentation wiki rules .github .cursor .clinerules .claude');

const PAGE_LIMIT = 1000;
const IGNORED_DEPTH = 3;
const IGNORED_FOLDERS_SEARCHED = 300;

const isMarkdown = (path: string): boolean => extensionOf(path) === 'md';

/** Goes down level by level, so that the limit on folders cuts off the deepest. */
async function markdownBelow(
  files: Files,
  roots: string[],
  depth: number,
  limit = Infinity,
): Promise<string[]> {
  if (depth === 0 || roots.length === 0) return [];
  const found: string[] = [];
  const folders: string[] = [];
  for (const root of roots.slice(0, limit)) {
    for (const { name, kind, link } of await files.list(root)) {
      if (kind === 'file' && isMarkdown(name)) found.push(joinPath(root, name));
      if (kind === 'folder' && !link && !isForeignFolder(name)) folders.push(joinPath(root, name));
    }
  }
  return [...found, ...(await markdownBelow(files, folders, depth - 1, Math.max(0, limit - roots.length)))];
}

export const isCopy = (dir: string): boolean =>
  dir
    .toLowerCase()
    .split('/')
    .some(
      (name) =>
        isForeignFolder(name) ||
        name
          .split(/[-_. ]+/)
          .some(
            (word, _, words) =>
              COPY_FOLDERS.has(word) && (words.filter(Boolean).length === 1 || isBankFolderName(name)),
          ),
    );

/** The pages under an agent's workflows, commands or skills are what those copy. A package of that name has code. */
function isTemplate(dir: string, { files }: FileTree): boolean {
  const [procedures, isAgents] =
    /^(?:(\.[^/]+\/)|[^/]+\/)*?(?:workflows|commands|skills)(?=\/|$)/i.exec(dir) ?? [];
  if (procedures === undefined) return false;
  return !!isAgents || !files.some((path) => isInside(procedures, path) && isSourceFile(path));
}

/** In a submodule, only a bank that speaks for a folder above it: any other describes the submodule's own code. */
async function pagesInSubmodules(files: Files, { listing }: FileTree): Promise<string[]> {
  const pages: string[] = [];
  for (const folder of listing.closedFolders.filter((each) => !isCopy(each))) {
    const names = (await files.list(folder)).map(({ name }) => name);
    if (names.some(isManifest) && !isBankFolderName(baseName(folder))) continue;
    const depth = isInside(folder, bankHome(joinPath(folder, 'bank'))) ? 1 : IGNORED_DEPTH;
    const found = await markdownBelow(files, [folder], depth, IGNORED_FOLDERS_SEARCHED);
    pages.push(...found.filter((path) => !isInside(folder, bankHome(folderOf(path)))));
  }
  return pages;
}

/** A link to a bank is that bank, under the name that git knows its history by. */
function withoutLinks(files: Files, dirs: string[]): string[] {
  const real = dirs.map((dir) => files.realPath?.(dir) ?? dir);
  const nameOf = (target: string): string =>
    dirs.includes(target) ? target : (dirs[real.indexOf(target)] ?? target);
  return [...new Set(real.map(nameOf))];
}

async function findBankFolders(project: Project): Promise<string[]> {
  const { files } = project.workspace;
  const [config, tree] = await Promise.all([configOf(project), project.tree()]);
  const links = [...tree.files, ...tree.ignoredFiles].filter((path) => isBankFolderName(baseName(path)));
  const hidden = [...tree.ignoredFolders, ...links]
    .filter((folder) => !isCopy(folder))
    .sort((a, b) => Number(isBankFolderName(b)) - Number(isBankFolderName(a)));
  const pages = [
    ...[...tree.files, ...tree.ignoredFiles].filter(isMarkdown),
    ...(await markdownBelow(files, hidden, IGNORED_DEPTH, IGNORED_FOLDERS_SEARCHED)),
    ...(await pagesInSubmodules(files, tree)),
  ];
  const found = [...indexBy(pages, folderOf)]
    .filter(([dir, paths]) => holdsBank(baseName(dir), paths.map(baseName)) && !isCopy(dir))
    .map(([dir]) => dir)
    .filter((dir) => !isTemplate(dir, tree))
    .filter((dir) => !config.exclude.some((excluded) => isInside(excluded, dir)))
    .sort(
      (a, b) =>
        bankHome(a).length - bankHome(b).length ||
        Number(b === 'memory-bank') - Number(a === 'memory-bank') ||
        Number(isBankFolderName(b)) - Number(isBankFolderName(a)) ||
        compareText(a, b),
    );
  const named = config.folder;
  const isFilled = named !== undefined && (await markdownBelow(files, [named], 1)).length > 0;
  const dirs = withoutLinks(files, isFilled ? [named, ...found] : found);
  return dirs.filter(
    (dir) =>
      (isFilled && dir === dirs[0]) ||
      !dirs.some((outer) => outer !== dir && isBankFolderName(baseName(outer)) && isInside(outer, dir)),
  );
}

/** Undefined for a file that is not there. */
export async function readPage(
  project: Project,
  path: string,
): Promise<Pick<PageFile, 'document' | 'unreadable' | 'tokens'> | undefined> {
  const content = await project.workspace.files.read(path);
  await project.workspace.pause?.();
  if (content.kind === 'missing') return undefined;
  if (content.kind === 'unreadable')
    return { unreadable: content.reason, tokens: tokensBySize(content.bytes) };
  const { document, tokens } = project.parsed(path, content.text);
  return { document, tokens };
}

async function readBankFiles(
  project: Project,
  pages: Pick<BankFile, 'path' | 'role' | 'home' | 'core'>[],
): Promise<BankFile[]> {
  const files: BankFile[] = [];
  for (const page of pages.slice(0, PAGE_LIMIT)) {
    const content = await readPage(project, page.path);
    if (content) files.push({ ...page, ...content });
  }
  const firstUnread = pages[PAGE_LIMIT];
  if (!firstUnread) return files;
  const unreadable = message(
    'The bank has {0} files, over the limit of {1}. This file and those after it are not checked.',
    pages.length,
    PAGE_LIMIT,
  );
  return [...files, { ...firstUnread, unreadable, tokens: 0 }];
}

/** Whether a bank's folder, which holds files of these names, is for other things too. */
export const isSharedFolder = (dir: string, names: string[]): boolean =>
  !isBankFolderName(baseName(dir)) &&
  (dir === '' || SHARED_FOLDERS.has(baseName(dir)) || names.some(isManifest));

export async function readBank(project: Project, dir: string, allDirs: string[]): Promise<Bank> {
  const files = project.listedFiles();
  const names = (await files.list(dir)).flatMap(({ name, kind }) => (kind === 'file' ? [name] : [])).sort();
  const hasShortNames = ['kilo', 'indexed', 'older-indexed'].includes(layoutOf(names, false));
  const details =
    layoutOf(names, false) === 'indexed' ? await markdownBelow(files, [joinPath(dir, 'details')], 1) : [];
  const roleOf = (name: string): CoreRole | undefined =>
    coreRoleOf(name) ?? (hasShortNames ? shortRoleOf(name) : undefined);
  const core = CORE_ROLES.flatMap((role) => {
    // Left over from an older layout, `active.md` must not stand in for the index.
    const name =
      role === 'active' && names.includes(INDEX_PAGE) && hasShortNames
        ? INDEX_PAGE
        : names.find((candidate) => roleOf(candidate) === role);
    const path =
      details.find((page) => page === joinPath(dir, INDEXED_PAGES[role])) ?? (name && joinPath(dir, name));
    return path ? [{ path, role }] : [];
  });

  const isShared = isSharedFolder(dir, names);
  const plainJournals = isShared
    ? []
    : JOURNAL_NAMES.filter((name) => !isMarkdown(name) && names.includes(name));
  const extras = (
    await markdownBelow(files, [isShared ? topicsFolderOf({ dir }) : dir], isShared ? 1 : Infinity)
  )
    .concat(plainJournals.map((name) => joinPath(dir, name)))
    .filter((path) => !core.some((file) => file.path === path))
    .filter((path) => !allDirs.some((other) => other.length > dir.length && isInside(other, path)))
    .sort();
  const home = names.some(isManifest) ? dir : bankHome(dir);
  const read = await readBankFiles(project, [
    ...core.map((page) => ({ ...page, home, core: true })),
    ...extras.map((path) => ({ path, role: extraRoleOf(path.slice(dir.length + 1)), home, core: false })),
  ]);
  const bankFiles = withTopics(read, dir).filter(({ core, topicOf }) => core || topicOf || !isShared);

  const byNames = layoutOf(
    names,
    bankFiles.some((file) => frontMatterText(file.document?.frontMatter, 'authority')),
  );
  const layout =
    byNames === 'cline' && (await files.kindOf(joinPath(bankHome(dir), '.pmb-version'))) ? 'pmb' : byNames;
  const coreNames = core.map(({ path }) => baseName(path));
  return {
    dir,
    home,
    layout,
    files: bankFiles,
    missing: REQUIRED_ROLES[layout]
      .filter((role) => !core.some((file) => file.role === role))
      .map((role) => ({ role, path: joinPath(dir, fileNameAmong(role, layout, coreNames)) })),
    tokens: bankFiles.reduce((sum, file) => sum + file.tokens, 0),
  };
}

/** The main bank comes first. Bank files are read anew on each call, so unsaved text shows up. */
export async function findBanks(project: Project): Promise<Bank[]> {
  const dirs = await project.once('bank folders', () => findBankFolders(project));
  return Promise.all(dirs.map((dir) => readBank(project, dir, dirs)));
}
