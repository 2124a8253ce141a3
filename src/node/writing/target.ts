import fs from 'node:fs';
import path from 'node:path';
import { message, refusal } from '../../core/base/message';
import { entryAt, isWithin, realPathOf, realRootOf, spellingOf } from '../files/boundary';
import { unsavedText, type Buffers, type UnsavedText } from '../files/buffers';
import { decodeText, encodeText, encodingOf } from '../files/encoding';
import { isWritable } from '../files/permissions';
import { pastStandIns } from '../files/standIns';
import { attempt } from '../files/systemErrors';
import { findGitFolders } from '../git/gitFolders';
import { localLedgerFile } from '../store/localLedger';

// Windows drops trailing dots and spaces and knows a short name; HFS+ ignores invisible characters.
const GIT_FOLDER = /^(\.git|git~1)[. ]*$/i;

/** All that may be written among git's files. A link that leads there is refused like any other. */
const OWN_HOOKS = /^\.git\/hooks\/pre-(?:commit|push|push\.retired)$/;

/** The project that is being written to. */
export interface Site {
  root: string;
  realRoot: string;
  buffers?: Buffers;
}

/** A path that may be written to, and what is there now. */
export interface Target {
  path: string;
  /** The folder entry, which may be a symbolic link. */
  entry: string;
  /** Where the bytes are. */
  real: string;
  /** Absent when there is no file. */
  disk?: { bytes: Buffer; stats: fs.Stats };
  unsaved?: UnsavedText;
  /** What the user sees: the unsaved text in the file's encoding, or else the file. */
  bytes?: Buffer;
}

export function siteOf(root: string, buffers?: Buffers): Site {
  return { root: path.resolve(root), realRoot: realRootOf(root), buffers };
}

export function inspect(site: Site, projectPath: string): Target {
  const local = localLedgerFile(site.realRoot, projectPath);
  if (local !== undefined) {
    const disk = readDisk(local, projectPath);
    return { path: projectPath, entry: local, real: local, disk, bytes: disk?.bytes };
  }
  const outside = message('{0} leads outside the project.', projectPath);
  const named = spellingOf(site.root, projectPath);
  if (named === undefined) throw refusal(outside);
  const [folder, spelt] = [path.dirname(named), named].map((each) => pastStandIns(site.root, each));
  if (!folder || !spelt) throw refusal(outside);
  const entry = path.join(realPathOf(folder), path.basename(named));
  const real = realPathOf(spelt);
  for (const file of [entry, real]) {
    if (file === site.realRoot || !isWithin(site.realRoot, file)) throw refusal(outside);
    const isOwnHook = OWN_HOOKS.test(projectPath) && file === path.join(site.realRoot, projectPath);
    if (!isOwnHook && belongsToGit(site, file))
      throw refusal(message("{0} is among git's own files.", projectPath));
  }
  const disk = readDisk(real, projectPath);
  if (!disk && entryAt(entry)) throw refusal(message('{0} is a link that leads nowhere.', projectPath));
  const unsaved = unsavedText(site.buffers, [spelt, real]);
  const bytes = unsaved ? encodeText(unsaved.text, encodingOf(disk?.bytes)) : disk?.bytes;
  return { path: projectPath, entry, real, disk, unsaved, bytes };
}

export function textOf(target: Target): string | undefined {
  return target.unsaved?.text ?? (target.bytes && decodeText(target.bytes));
}

export function sameBytes(a: Buffer | undefined, b: Buffer | undefined): boolean {
  return a && b ? a.equals(b) : a === b;
}

/** The folders to create above a file, innermost first. */
export function missingFolders(file: string): string[] {
  const folder = path.dirname(file);
  return folder === file || entryAt(folder) ? [] : [folder, ...missingFolders(folder)];
}

export function checkWritable(target: Target, deleting: boolean): void {
  if (target.unsaved && (deleting || !target.disk)) {
    throw refusal(message('{0} has unsaved changes. Save or close it first.', target.path));
  }
  if (target.disk && !isWritable(target.real)) throw refusal(message('{0} is read-only.', target.path));
  const file = deleting ? target.entry : target.real;
  const folder = path.dirname(missingFolders(file).at(-1) ?? file);
  if (!entryAt(folder)?.isDirectory()) {
    throw refusal(
      message('{0} cannot be created, because {1} is not a folder.', target.path, path.basename(folder)),
    );
  }
  if (!isWritable(folder)) throw refusal(message('{0} is in a read-only folder.', target.path));
}

function belongsToGit(site: Site, file: string): boolean {
  const names = file.replace(/\p{Cf}/gu, '').split(path.sep);
  if (names.some((name) => GIT_FOLDER.test(name))) return true;
  // A git directory can have any name, and a work tree can lie inside a bare repository.
  const git = findGitFolders(site.realRoot);
  return git !== undefined && !isWithin(git.common, git.workTree) && isWithin(git.common, file);
}

function readDisk(real: string, projectPath: string): Target['disk'] {
  const stats = entryAt(real);
  if (!stats) return undefined;
  if (stats.isSymbolicLink()) throw refusal(message('{0} is a link that leads nowhere.', projectPath));
  if (!stats.isFile()) throw refusal(message('{0} is not a regular file.', projectPath));
  const bytes = attempt(() => fs.readFileSync(real));
  if (!bytes) throw refusal(message('{0} cannot be read, so no snapshot of it can be kept.', projectPath));
  return { bytes, stats };
}
