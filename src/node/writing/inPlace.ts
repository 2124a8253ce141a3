import fs from 'node:fs';
import { attempt } from '../files/systemErrors';
import type { Target } from './target';

/** A rename would part a file from its other hard links, or take it away from its owner. */
export function needsWriteInPlace(stats: fs.Stats): boolean {
  const user = process.getuid?.() ?? 0;
  return stats.nlink > 1 || (user !== 0 && user !== stats.uid);
}

export function writeInPlace(file: string, before: Buffer, after: Buffer): void {
  try {
    overwrite(file, after);
  } catch (error) {
    attempt(() => overwrite(file, before));
    throw error;
  }
}

/** Half-written by the operation, or by an earlier attempt to undo it. */
export function wasTorn({ disk, unsaved }: Target, before?: Buffer, after?: Buffer): boolean {
  if (!disk || unsaved || !before || !after || !needsWriteInPlace(disk.stats)) return false;
  return isTorn(disk.bytes, before, after) || isTorn(disk.bytes, after, before);
}

/** What a kill in the middle of `writeInPlace` leaves: the start of the new bytes, then the rest of the old. */
function isTorn(found: Buffer, before: Buffer, after: Buffer): boolean {
  let written = 0;
  while (written < found.length && found[written] === after[written]) written += 1;
  return found.subarray(written).equals(before.subarray(written));
}

/** Truncates last, so that the file is never empty. */
export function overwrite(file: string, bytes: Buffer): void {
  const descriptor = fs.openSync(file, 'r+');
  try {
    fs.writeFileSync(descriptor, bytes);
    fs.ftruncateSync(descriptor, bytes.length);
    fs.fsyncSync(descriptor);
  } finally {
    fs.closeSync(descriptor);
  }
}
