import fs from 'node:fs';
import path from 'node:path';
import { entryAt, realPathOf } from '../files/boundary';
import { attempt } from '../files/systemErrors';

interface GitFolders {
  workTree: string;
  /** This work tree's own git directory. */
  own: string;
  common: string;
}

/** Reads git's pointer files itself: the editor and the CLI must agree on the lock even if only one finds git. */
export function findGitFolders(workTree: string): GitFolders | undefined {
  const dotGit = path.join(workTree, '.git');
  if (entryAt(dotGit)) {
    const own = pointerIn(dotGit, 'gitdir:') ?? realPathOf(dotGit);
    const common = pointerIn(path.join(own, 'commondir'), '') ?? own;
    if (entryAt(path.join(own, 'HEAD')) && entryAt(path.join(common, 'objects')))
      return { workTree, own, common };
  }
  const parent = path.dirname(workTree);
  return parent === workTree ? undefined : findGitFolders(parent);
}

function pointerIn(file: string, prefix: string): string | undefined {
  const text = entryAt(file)?.isFile() ? attempt(() => fs.readFileSync(file, 'utf8')) : undefined;
  if (!text?.startsWith(prefix) || text.includes('\0')) return undefined;
  return realPathOf(path.resolve(path.dirname(file), text.slice(prefix.length).trim()));
}
