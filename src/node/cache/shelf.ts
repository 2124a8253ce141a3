// The kept facts on disk, one file a table.
import fs from 'node:fs';
import path from 'node:path';
import { version } from '../../../package.json';
import { repeatsSecret } from '../../core/base/secrets/mask';
import { sha256Of } from '../../core/base/sha256';
import { KeptFacts } from '../../core/project/keptFacts';
import { entryAt, realRootOf } from '../files/boundary';
import { attempt } from '../files/systemErrors';
import { factsFolderOf } from '../store/location';
import { readCacheFile, writeCacheFile } from './cacheFile';

const FORMAT_VERSION = 1;
const MOST_FILES = 64;
const MOST_BYTES = 100_000_000;

/** Those that were used longest ago go first. */
function prune(folder: string): void {
  const files = fs.readdirSync(folder).map((name) => {
    const { mtimeMs = 0, size = 0 } = entryAt(path.join(folder, name)) ?? {};
    return { name, mtimeMs, size };
  });
  let bytes = 0;
  for (const [at, { name, size }] of files.sort((a, b) => b.mtimeMs - a.mtimeMs).entries()) {
    if (at < MOST_FILES && bytes + size <= MOST_BYTES) bytes += size;
    else fs.rmSync(path.join(folder, name), { force: true });
  }
}

/** Shared by all processes that check the project. Where there is no place for them, they stay in memory. */
export function factsOnDisk(root: string): KeptFacts {
  const folder = factsFolderOf(realRootOf(root));
  if (!folder || entryAt(folder)?.isDirectory() === false) return new KeptFacts();
  const fileOf = (name: string): string =>
    path.join(folder, sha256Of(`${FORMAT_VERSION} ${version} ${name}`));
  return new KeptFacts({
    read(name) {
      attempt(() => fs.lutimesSync(fileOf(name), new Date(), new Date()));
      return readCacheFile(fileOf(name));
    },
    write(name, entries) {
      // A word of a page that is searched for may be a secret, and a weak one could be guessed from its digest.
      if (repeatsSecret(name)) return;
      writeCacheFile(fileOf(name), () => entries);
      attempt(() => prune(folder));
    },
  });
}
