// Who may read a file on this machine, by its mode and the modes of the folders above it.
import path from 'node:path';
import { entryAt, isWithin } from '../../files/boundary';

const GROUP = 0o070;
const OTHERS = 0o007;
const READ = 0o044;

export interface Access {
  mode: number;
  uid: number;
  gid: number;
}

/** The file's own bits, less those that a folder makes void. A folder that also holds `other` guards both alike. */
export function reachOf(file: string, { mode, gid }: Access, other: string): number {
  let reach = mode & 0o777;
  // Windows has no such bits for folders.
  if (process.platform === 'win32') return reach;
  for (let folder = path.dirname(file); !isWithin(folder, other); folder = path.dirname(folder)) {
    const stats = entryAt(folder);
    if (!stats || stats.mode & 0o001) continue;
    reach &= stats.mode & 0o010 && stats.gid === gid ? ~OTHERS : ~(GROUP | OTHERS);
  }
  return reach;
}

/** Whether someone who cannot read `source` could read `destination`. Both are real paths. */
export function gainsReaders(source: string, destination: string, access: Access): boolean {
  const origin = entryAt(source);
  if (!origin) return false;
  const [before, after] = [reachOf(source, origin, destination), reachOf(destination, access, source)];
  if (before & OTHERS & READ) return false;
  return (after & READ & ~(origin.gid === access.gid ? before : 0)) !== 0;
}

/** For a new file: the owner of its first source, and no right that any of its sources withholds. */
export function accessFrom(sources: string[], destination: string): Access | undefined {
  const origins = sources.flatMap((file) => {
    const stats = entryAt(file);
    return stats ? [{ ...stats, mode: reachOf(file, stats, destination) }] : [];
  });
  const [first] = origins;
  if (!first) return undefined;
  const { uid, gid } = first;
  const modes = origins.map((origin) => (origin.gid === gid ? origin.mode : inAnotherGroup(origin.mode)));
  return { uid, gid, mode: modes.reduce((a, b) => a & b) };
}

/** A group that the mode was not meant for gets no more than everybody. */
export function inAnotherGroup(mode: number): number {
  return mode & (~GROUP | ((mode & OTHERS) << 3));
}

/** Whether a folder shuts out someone whom a new one would let in. */
export function isPrivateFolder(folder: string): boolean {
  const mode = entryAt(folder)?.mode ?? 0;
  return process.platform !== 'win32' && (~process.umask() & ~mode & 0o011) !== 0;
}
