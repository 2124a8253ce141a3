import { type Pages } from '../../agents/pages/pages';
import { isBankFolderName } from '../../bank/layouts';
import { foldersAbove, baseName } from '../../base/paths';
import type { Git } from '../../base/ports';
import { LARGEST_SEARCHED_BYTES, secretsInFile, type FoundSecret } from '../../check/fileSecrets';
import { readObjects } from '../../project/blobs';
import { bankMapOf, isInBank } from '../bankWrites';

/** A file that a commit adds or changes. */
export interface ChangedFile {
  path: string;
  blob: string;
  /** What it was in each parent. */
  formerBlobs: string[];
}

/** What git-crypt has encrypted shows no secret. */
const ENCRYPTED = '\0GITCRYPT\0';

export const RAW_DIFF = ['--raw', '-z', '--no-abbrev', '--find-renames'];

/** A move names the old path first. */
const RAW_ROW = /:((?:\d{6} )+)((?:[\da-f]{40,64} )+)(?:[RC]\d+\0[^\0]+|[A-Z]+)\0([^\0]+)\0/g;

/** From git's output under those options. A submodule and a deleted file have no content. */
export function changedFilesIn(raw: string): ChangedFile[] {
  return [...raw.normalize().matchAll(RAW_ROW)].flatMap(([, modes = '', ids = '', path = '']) => {
    const formerBlobs = ids.trim().split(' ');
    const blob = formerBlobs.pop() ?? '';
    return /(?:000000|160000) $/.test(modes) ? [] : [{ path, blob, formerBlobs }];
  });
}

/** A commit may hold a bank that is no longer on disk. Code in a folder of that name is none. */
const looksLikePage = (path: string): boolean =>
  path.endsWith('.md') && foldersAbove(path).some((folder) => isBankFolderName(baseName(folder)));

/** Tells the files of a bank and the instruction files, in which anything like a secret stops a commit. */
export function pageTestOf({ banks, instructions }: Pages): (path: string) => boolean {
  const map = bankMapOf(banks);
  return (path) =>
    isInBank(map, path) || looksLikePage(path) || instructions.files.some((file) => file.path === path);
}

export interface SearchedFile extends ChangedFile {
  secrets: FoundSecret[];
  /** It is binary or too large, or git could not read it. */
  isUnsearched: boolean;
}

async function bytesOf(git: Git, ids: string[], largest: number): ReturnType<typeof readObjects> {
  if (ids.length === 0) return new Map();
  const input = [...new Set(ids)].map((id) => `${id}\n`).join('');
  const sizes = (await git.run(['cat-file', '--batch-check'], { input }))?.toString() ?? '';
  const fitting = [...sizes.matchAll(/^(\w+) blob (\d+)$/gm)].filter(([, , size]) => Number(size) <= largest);
  return readObjects(
    git,
    fitting.map(([, id = '']) => id),
  );
}

/** Whole files, since a new row is a secret by the heading of its column. */
export async function searchFiles<File extends ChangedFile>(
  git: Git,
  files: File[],
  largest = LARGEST_SEARCHED_BYTES,
): Promise<(File & SearchedFile)[]> {
  const contents = await bytesOf(
    git,
    files.map(({ blob }) => blob),
    largest,
  );
  return files.map((file) => {
    const bytes = contents.get(file.blob)?.bytes;
    const { secrets = [], isBinary = true } = bytes ? secretsInFile(file.path, bytes) : {};
    return { ...file, secrets, isUnsearched: isBinary && !bytes?.subarray(0, 10).includes(ENCRYPTED) };
  });
}

/** Leaves out the secrets that a parent's version had already. */
export async function withNewSecrets<File extends SearchedFile>(git: Git, files: File[]): Promise<File[]> {
  const suspects = files.filter(({ secrets }) => secrets.length > 0);
  const former = await searchFiles(
    git,
    suspects.flatMap((file) => file.formerBlobs.map((blob) => ({ ...file, blob }))),
  );
  const valuesIn = new Map(former.map(({ blob, secrets }) => [blob, secrets.map(({ value }) => value)]));
  return files.map((file) => ({
    ...file,
    secrets: file.secrets.filter(
      ({ value }) => !file.formerBlobs.some((id) => valuesIn.get(id)?.includes(value)),
    ),
  }));
}
