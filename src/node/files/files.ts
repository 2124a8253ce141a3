import fs from 'node:fs';
import path from 'node:path';
import { message, type Message } from '../../core/base/message';
import { joinPath } from '../../core/base/paths';
import type { Entry, EntryKind, FileContent, Files } from '../../core/base/ports';
import { sha256Of } from '../../core/base/sha256';
import { isWithin, pathFrom, realPathOf, spellingOf } from './boundary';
import { unsavedText, type Buffers } from './buffers';
import { decodeText, isUtf16 } from './encoding';
import { fileStampOf } from './stamps';
import { isStandIn, placeOf } from './standIns';
import { attempt, codeOf } from './systemErrors';

const MAX_BYTES = 1024 * 1024;

const MISSING: FileContent = { kind: 'missing' };
const TOO_LARGE = unreadable(
  message('The file is larger than the limit of 1 MB. Split it into smaller files.'),
);
const OUTSIDE = unreadable(message('A link leads from this file to a place outside the project.'));
const NOT_REGULAR = unreadable(message('This is not a regular file.'));
const NOT_UNICODE = unreadable(
  message(
    'The file is not valid UTF-8. It may be in Shift_JIS, GBK or another legacy encoding. Save it as UTF-8.',
  ),
);
const NOT_TEXT = unreadable(
  message('The file holds NUL bytes: it is binary, or UTF-16 without a byte order mark. Save it as UTF-8.'),
);

interface Found {
  spelt: string;
  real: string;
  stats: fs.Stats;
}

/**
 * The calls are synchronous inside: a check makes thousands, and the thread pool costs more than they do.
 * Only `git` can tell the files that stand in for links.
 */
export function nodeFiles(givenRoot: string, buffers?: Buffers, git = true, isLink = isStandIn): Files {
  const root = path.resolve(givenRoot);
  const realRoot = realPathOf(root);
  const locate: typeof spellingOf = git ? (...place) => placeOf(...place, isLink) : spellingOf;

  function find(projectPath: string): Found | undefined {
    const spelt = locate(root, projectPath);
    if (spelt === undefined) return undefined;
    const stats = attempt(() => fs.statSync(spelt, { throwIfNoEntry: false }));
    return stats && { spelt, real: realPathOf(spelt), stats };
  }

  function kindOf(projectPath: string): EntryKind | undefined {
    const found = find(projectPath);
    return found && isWithin(realRoot, found.real) ? kindOfEntry(found.stats) : undefined;
  }

  function read(projectPath: string): FileContent {
    const found = find(projectPath);
    if (!found) return spellingOf(root, projectPath) && !locate(root, projectPath) ? OUTSIDE : MISSING;
    if (!isWithin(realRoot, found.real)) return OUTSIDE;
    if (!found.stats.isFile()) return NOT_REGULAR;
    const unsaved = unsavedText(buffers, [found.spelt, found.real]);
    const bytes = unsaved ? Buffer.byteLength(unsaved.text) : found.stats.size;
    const content: FileContent =
      bytes > MAX_BYTES ? TOO_LARGE : unsaved ? { kind: 'text', text: unsaved.text } : readText(found.real);
    return content.kind === 'unreadable' ? { ...content, bytes } : content;
  }

  function list(folder: string): Entry[] {
    const found = find(folder);
    if (!found || !isWithin(realRoot, found.real)) return [];
    const entries = attempt(() => fs.readdirSync(found.real, { withFileTypes: true })) ?? [];
    return entries.flatMap((entry) => {
      const name = joinPath(folder, entry.name);
      // A stand-in for a file is a file either way, and a folder's name seldom has an ending.
      const mayBeFolder = entry.isFile() && path.extname(entry.name) === '';
      const link =
        entry.isSymbolicLink() || (mayBeFolder && locate(root, name) !== path.join(found.spelt, entry.name));
      const kind = link ? kindOf(name) : kindOfEntry(entry);
      return kind ? [{ name: entry.name, kind, link }] : [];
    });
  }

  function realPath(projectPath: string): string {
    const spelt = locate(root, projectPath);
    const real = spelt && realPathOf(spelt);
    return real && isWithin(realRoot, real) ? pathFrom(realRoot, real) : projectPath;
  }

  function sha256(projectPath: string): string | undefined {
    const found = find(projectPath);
    const bytes =
      found?.stats.isFile() && isWithin(realRoot, found.real)
        ? attempt(() => fs.readFileSync(found.real))
        : undefined;
    return bytes && sha256Of(bytes);
  }

  function stampOf(projectPath: string): string | undefined {
    const [file, now] = [spellingOf(root, projectPath), Date.now()];
    const stamp = file === undefined ? undefined : fileStampOf(file);
    return stamp?.id && stamp.settlesMs < now ? stamp.id : undefined;
  }

  return {
    realPath,
    sha256,
    stampOf,
    withStandIns: (paths) =>
      nodeFiles(root, buffers, git, (file) =>
        paths.includes(pathFrom(realRoot, realPathOf(file)).normalize()),
      ),
    isExecutable:
      process.platform === 'win32'
        ? undefined
        : (projectPath) => ((find(projectPath)?.stats.mode ?? 0) & 0o100) !== 0,
    read: (projectPath) => Promise.resolve(read(projectPath)),
    list: (folder) => Promise.resolve(list(folder)),
    kindOf: (projectPath) => Promise.resolve(kindOf(projectPath)),
  };
}

function kindOfEntry(entry: fs.Stats | fs.Dirent): EntryKind | undefined {
  if (entry.isDirectory()) return 'folder';
  return entry.isFile() ? 'file' : undefined;
}

function readText(file: string): FileContent {
  let bytes: Buffer;
  try {
    bytes = fs.readFileSync(file);
  } catch (error) {
    const code = codeOf(error) ?? String(error);
    return code === 'ENOENT' ? MISSING : unreadable(message('The system cannot read the file ({0}).', code));
  }
  const text = decodeText(bytes);
  if (text === undefined) return bytes.includes(0) ? NOT_TEXT : NOT_UNICODE;
  if (text.includes('\0')) return NOT_TEXT;
  return isUtf16(bytes) ? { kind: 'text', text, isUtf16: true } : { kind: 'text', text };
}

function unreadable(reason: Message): FileContent {
  return { kind: 'unreadable', reason };
}
