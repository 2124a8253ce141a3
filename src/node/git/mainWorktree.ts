import path from 'node:path';
import { bankHome, holdsBank, isBankFolderName } from '../../core/bank/layouts';
import { baseName, joinPath } from '../../core/base/paths';
import { isForeignFolder } from '../../core/project/fileKinds';
import { nodeFiles } from '../files/files';
import { nodeGit } from './git';
import { findGitFolders } from './gitFolders';

/** See `Workspace`. Only names are read there. */
export async function bankInMainWorktree(root: string): Promise<string | undefined> {
  const git = findGitFolders(root);
  if (!git || git.own === git.common || path.basename(git.common) !== '.git') return undefined;
  const main = path.join(path.dirname(git.common), path.relative(git.workTree, root));
  const untracked = await nodeGit(main).run(['ls-files', '-z', '--others', '--directory']);
  const files = nodeFiles(main);
  const queue = (untracked?.toString().split('\0') ?? []).flatMap((name) =>
    name.endsWith('/') || isBankFolderName(baseName(name)) ? [name.replace(/\/$/, '')] : [],
  );
  for (const dir of queue) {
    if (bankHome(dir) !== '' || isForeignFolder(baseName(dir))) continue;
    const entries = await files.list(dir);
    const names = entries.map(({ name }) => name);
    if (names.includes('.git') && !isBankFolderName(baseName(dir))) continue;
    if (holdsBank(baseName(dir), names)) return path.join(main, dir);
    for (const { name, kind, link } of entries)
      if (kind === 'folder' && !link) queue.push(joinPath(dir, name));
  }
  return undefined;
}
