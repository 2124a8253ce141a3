import fs from 'node:fs';
import path from 'node:path';
import { LEDGER } from '../../core/verdicts/places';
import { attempt } from '../../node/files/systemErrors';

/**
 * On Linux the editor's watcher can miss a folder that is made together with its parent, as this one is,
 * and then hears of no verdict that arrives in it. Undefined while the folder does not exist.
 */
export function watchLedger(root: string, onChange: () => void): fs.FSWatcher | undefined {
  const watcher = attempt(() => fs.watch(path.join(root, LEDGER), { persistent: false }, onChange));
  // Windows reports the folder's deletion as an error.
  return watcher?.on('error', onChange);
}
