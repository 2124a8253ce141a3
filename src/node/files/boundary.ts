import fs from 'node:fs';
import path from 'node:path';
import { resolvePath } from '../../core/base/paths';
import { remembering } from '../../core/base/remembering';
import { attempt } from './systemErrors';

// On Windows a backslash would hide a `..`, and a colon names a drive or a stream.
const FORBIDDEN = process.platform === 'win32' ? /^\/|[\0\\:]/ : /^\/|\0/;

const withSeparator = remembering((folder) => path.join(folder || '.', path.sep));

/** Where a project path is spelt on disk, before links are followed; undefined when it leaves the root. */
export function spellingOf(root: string, projectPath: string): string | undefined {
  const relative = FORBIDDEN.test(projectPath) ? undefined : resolvePath('', projectPath);
  if (relative === undefined) return undefined;
  // A check asks for thousands of plain names, and joining them is slow.
  if (path.sep === '/' && /^[ -~]+$/.test(relative)) return withSeparator(root) + relative;
  const file = path.join(root, relative);
  if (relative.normalize('NFD') === relative.normalize('NFC') || entryAt(file)) return file;
  return relative.split('/').reduce((folder, name) => path.join(folder, storedName(folder, name)), root);
}

/** Names that came from macOS are often decomposed, while people type the composed form. */
function storedName(folder: string, name: string): string {
  if (entryAt(path.join(folder, name))) return name;
  const composed = name.normalize('NFC');
  return namesIn(folder).find((entry) => entry.normalize('NFC') === composed) ?? name;
}

/** None where the folder cannot be read. */
export const namesIn = (folder: string): string[] => attempt(() => fs.readdirSync(folder)) ?? [];

/** The entry itself, not what it links to. */
export function entryAt(file: string): fs.Stats | undefined {
  return attempt(() => fs.lstatSync(file, { throwIfNoEntry: false }));
}

/** Follows every link in the part of the path that exists. A dangling or looping link stays as it is. */
export function realPathOf(file: string): string {
  const real = attempt(() => fs.realpathSync.native(file));
  if (real !== undefined) return real;
  const folder = path.dirname(file);
  return folder === file ? file : path.join(realPathOf(folder), path.basename(file));
}

export const realRootOf = (root: string): string => realPathOf(path.resolve(root));

/** Both paths must be real. True for the folder itself too. */
export function isWithin(folder: string, file: string): boolean {
  return file === folder || file.startsWith(folder.endsWith(path.sep) ? folder : folder + path.sep);
}

export function withSlashes(file: string): string {
  return file.replaceAll(path.sep, '/');
}

/** The way from a folder to a file, written as project paths are. */
export function pathFrom(folder: string, file: string): string {
  return withSlashes(path.relative(folder, file));
}
