// With `core.symlinks=false`, as is usual on Windows, git checks a link out as a small file that holds its target.
// Whatever is written to that file is committed as the target, so it is followed like the link that it stands for.
import fs from 'node:fs';
import path from 'node:path';
import { gitOutputNow } from '../git/git';
import { findGitFolders } from '../git/gitFolders';
import { entryAt, isWithin, pathFrom, realPathOf, spellingOf } from './boundary';
import { fileStampOf } from './stamps';
import { attempt } from './systemErrors';

const LONGEST_TARGET = 260;
const MOST_HOPS = 8;
const TARGET = /^[^\p{Cc}"<>|*?]+$/u;

/** By work tree, for as long as its index and its settings are unchanged. */
const known = new Map<string, { stamp: string; links: Set<string> }>();

function askForLinks(workTree: string): Set<string> {
  if (gitOutputNow(workTree, ['config', '--bool', 'core.symlinks'])?.trim() !== 'false') return new Set();
  const records = gitOutputNow(workTree, ['ls-files', '-z', '--stage'])?.normalize().split('\0') ?? [];
  return new Set(records.flatMap((record) => /^120000 [^\t]*\t(.*)/s.exec(record)?.[1] ?? []));
}

/** Whether git takes this regular file for a link, whatever it holds. */
export function isStandIn(file: string): boolean {
  const real = entryAt(file)?.isFile() && realPathOf(file);
  const git = real && findGitFolders(path.dirname(real));
  if (!git) return false;
  const stamp = fileStampOf(path.join(git.own, 'index')).id + fileStampOf(path.join(git.common, 'config')).id;
  const kept = known.get(git.workTree);
  const links = kept?.stamp === stamp ? kept.links : askForLinks(git.workTree);
  known.set(git.workTree, { stamp, links });
  return links.has(pathFrom(git.workTree, real).normalize());
}

/** Git is asked only about a file that looks the part, so most checks start no process for this. */
function targetOf(root: string, file: string, stats: fs.Stats, isLink: typeof isStandIn): string | undefined {
  if (!stats.isFile() || stats.size > LONGEST_TARGET || !isWithin(realPathOf(root), realPathOf(file)))
    return undefined;
  const text = attempt(() => fs.readFileSync(file, 'utf8')) ?? '';
  return TARGET.test(text) && isLink(file) ? path.resolve(path.dirname(file), text) : undefined;
}

/** Follows any stand-in for the file or for a folder above it. Undefined when one leads out of `root`. */
export function pastStandIns(
  root: string,
  file: string,
  isLink = isStandIn,
  hops = MOST_HOPS,
): string | undefined {
  for (let entry = file; entry.length > root.length && hops > 0; entry = path.dirname(entry)) {
    const stats = entryAt(entry);
    if (!stats) continue;
    const target = targetOf(root, entry, stats, isLink);
    if (target === undefined) break;
    return isWithin(root, target)
      ? pastStandIns(root, target + file.slice(entry.length), isLink, hops - 1)
      : undefined;
  }
  return file;
}

/** As `spellingOf`, with stand-ins followed. `root` is absolute. */
export function placeOf(root: string, projectPath: string, isLink = isStandIn): string | undefined {
  const spelt = spellingOf(root, projectPath);
  return spelt && pastStandIns(root, spelt, isLink);
}
