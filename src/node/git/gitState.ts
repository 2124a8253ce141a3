import fs from 'node:fs';
import path from 'node:path';
import { entryAt } from '../files/boundary';
import { attempt } from '../files/systemErrors';
import { findGitFolders } from './gitFolders';

const COMMIT_ID = /^(?:[\da-f]{40}|[\da-f]{64})\n$/;
const BRANCH = /^ref: (refs\/heads(?:\/\w[\w.-]*)+)\n$/;

function lineIn(file: string): string {
  const stats = entryAt(file);
  return (stats?.isFile() && stats.size < 1000 && attempt(() => fs.readFileSync(file, 'latin1'))) || '';
}

/**
 * What git prints for READ_STATE, without the cost of starting it. Undefined for all but the usual case:
 * the top of a whole clone, whose HEAD names a commit or a branch that has a file of its own.
 */
export function usualStateOf(root: string): Buffer | undefined {
  const git = findGitFolders(root);
  if (git?.workTree !== root || entryAt(path.join(git.common, 'shallow'))) return undefined;
  const head = lineIn(path.join(git.own, 'HEAD'));
  const branch = BRANCH.exec(head)?.[1];
  const id = branch ? lineIn(path.join(git.common, branch)) : head;
  return COMMIT_ID.test(id) ? Buffer.from(`false\n\n${id}`) : undefined;
}
