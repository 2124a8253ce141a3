import fs from 'node:fs';
import { attempt } from './systemErrors';

/** The mode counts too, since root may write to anything and a rename replaces even a read-only file. */
export function isWritable(file: string): boolean {
  const stats = attempt(() => {
    fs.accessSync(file, fs.constants.W_OK);
    return fs.statSync(file);
  });
  if (!stats) return false;
  // On a folder, Windows uses the read-only attribute only to mark a custom icon.
  return (stats.mode & 0o222) !== 0 || (process.platform === 'win32' && stats.isDirectory());
}
