import fs from 'node:fs';
import path from 'node:path';
import { foldersAbove } from '../../core/base/paths';
import { realPathOf } from '../files/boundary';
import { attempt } from '../files/systemErrors';
import type { Store } from '../store/store';
import { isPrivateFolder } from './protection/readers';
import type { Step } from './steps';
import type { Site } from './target';

export function foldersMadeSoFar(store: Store): Set<string> {
  return new Set([...store.newestFirst()].flatMap(({ operation }) => operation?.folders ?? []));
}

/**
 * A folder goes with its last file, as in git. A private one stays, to protect what undo brings back.
 * Outside a project, `only` spares the folders that were the user's.
 */
export function removeEmptiedFolders(site: Site, steps: Step[], only?: Set<string>): void {
  const folders = steps.flatMap(({ target, after }) => (after ? [] : foldersAbove(target.path)));
  for (const folder of [...new Set(folders)].sort((a, b) => b.length - a.length)) {
    const place = path.join(site.realRoot, folder);
    if ((only?.has(folder) ?? true) && realPathOf(place) === place && !isPrivateFolder(place))
      attempt(() => fs.rmdirSync(place));
  }
}
