import fs from 'node:fs';
import { entryAt, realPathOf } from './boundary';
import { attempt } from './systemErrors';

export interface Stamp {
  /** Differs after any write: no program can set a file's change time back. Empty where there is no file. */
  id: string;
  /** Until then a second write could leave the same id, since it falls in the same tick of the disk's clock. */
  settlesMs: number;
}

export function fileStampOf(file: string): Stamp {
  const own = entryAt(file);
  const isLink = own?.isSymbolicLink();
  const stats = isLink ? attempt(() => fs.statSync(file)) : own;
  const id = stats ? `${stats.ino} ${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}` : '';
  // FAT keeps no change time. A date in the future, as from an archive, tells nothing.
  const written = stats && stats.mtimeMs < Date.now() + 2000 ? stats.mtimeMs : 0;
  const changedMs = Math.max(stats?.ctimeMs ?? 0, written);
  const tickMs = changedMs % 1000 === 0 ? 2000 : 20;
  return { id: isLink ? `${realPathOf(file)} ${id}` : id, settlesMs: changedMs + tickMs };
}
