import { folderOf, foldersAbove, joinPath } from '../../base/paths';
import type { Manifest } from './manifest';

export type Declared = Partial<Omit<Manifest, 'path' | 'broken'>>;

export interface Source {
  path: string;
  /** With LF line endings. */
  text: string;
  /** The text of another file, by its path from the project root. */
  read(path: string): Promise<string | undefined>;
}

export interface Reader {
  /** Tested against the file's name. */
  file: RegExp;
  /** Tested against the path of its folder, where the name alone says too little. */
  folder?: RegExp;
  /** May throw, which marks the manifest as broken. Undefined means that it is no manifest after all. */
  read(source: Source): Declared | undefined | Promise<Declared | undefined>;
}

/** The files of this name beside and above a manifest, nearest first. Those that do not parse are left out. */
export async function readUpwards<T>(source: Source, name: string, parse: (text: string) => T): Promise<T[]> {
  const folders = new Set([folderOf(source.path), ...foldersAbove(source.path), '']);
  const parsed = await Promise.all(
    [...folders].map((folder) => readOther(source, joinPath(folder, name), parse)),
  );
  return parsed.filter((value) => value !== undefined);
}

/** Another file's faults do not break the manifest that refers to it. */
export async function readOther<T>(
  source: Source,
  path: string | undefined,
  parse: (text: string) => T,
): Promise<T | undefined> {
  const text = path === undefined ? undefined : await source.read(path);
  try {
    return text === undefined ? undefined : parse(text);
  } catch {
    return undefined;
  }
}
