// Project paths: relative to the root, with `/` on every system. The root is ''.

export function baseName(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

export function folderOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf('/')));
}

/** Lower case and without the dot; '' for `Makefile` and `.gitignore`. */
export function extensionOf(path: string): string {
  const name = baseName(path);
  const dot = name.lastIndexOf('.');
  return dot > 0 ? name.slice(dot + 1).toLowerCase() : '';
}

export function withoutExtension(path: string): string {
  const extension = extensionOf(path);
  return extension ? path.slice(0, -extension.length - 1) : path;
}

export function joinPath(...parts: string[]): string {
  return parts.filter(Boolean).join('/');
}

/** Where a path leads from each of the folders that it may start in. */
export function readingsFrom(folders: string[], relative: string): string[] {
  return [...new Set(folders.flatMap((folder) => resolvePath(folder, relative) ?? []))];
}

/** Follows `.` and `..`; undefined when that leaves the project. */
export function resolvePath(folder: string, relative: string): string | undefined {
  const joined = folder === '' ? relative : `${folder}/${relative}`;
  if (!/(?:^|\/)\.{0,2}(?:\/|$)/.test(joined)) return joined;
  const segments: string[] = [];
  for (const segment of joined.split('/')) {
    if (segment === '..') {
      if (segments.pop() === undefined) return undefined;
    } else if (segment !== '' && segment !== '.') {
      segments.push(segment);
    }
  }
  return segments.join('/');
}

export function relativePath(fromFolder: string, path: string): string {
  const from = fromFolder.split('/').filter(Boolean);
  const to = path.split('/');
  while (from.length > 0 && from[0] === to[0]) {
    from.shift();
    to.shift();
  }
  return [...from.map(() => '..'), ...to].join('/');
}

/** True for the folder itself too. */
export function isInside(folder: string, path: string): boolean {
  return folder === '' || path === folder || path.startsWith(`${folder}/`);
}

/** The folders above a path, nearest first, without the root. */
export function foldersAbove(path: string): string[] {
  const folders: string[] = [];
  for (let folder = folderOf(path); folder !== ''; folder = folderOf(folder)) folders.push(folder);
  return folders;
}

/** A link's target as a name. A stray `%` leaves it as written. */
export function percentDecoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/** One spelling for `C:\work` and Git Bash's `/c/work`. */
export const plainPath = (path: string): string =>
  path
    .replaceAll('\\', '/')
    .replace(/^([a-z]):(?=\/|$)/i, (_all, drive: string) => `/${drive.toLowerCase()}`);
