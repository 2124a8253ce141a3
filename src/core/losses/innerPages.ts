// What git did to a page in a submodule, which only that repository can tell.
import { headOf } from '../project/head';
import type { Project } from '../project/project';
import { changesAt, committedText, isSameText, reflogOf } from './commits';
import { MADE_HERE } from './reflog';

const UNFINISHED = ['MERGE_HEAD', 'REBASE_HEAD', 'CHERRY_PICK_HEAD', 'REVERT_HEAD'];

/** Whether a checkout, pull, stash or merge left the page so. `text` is undefined for one that is gone, and `seenAt` for one without a snapshot. */
export async function cameFromItsGit(
  inner: Project,
  path: string,
  text: string | undefined,
  seenAt: string | undefined,
): Promise<boolean> {
  const [changes, moves, { blobs }, unfinished] = await Promise.all([
    changesAt(inner, path, ['--all', '--reflog']),
    reflogOf(inner, 'HEAD'),
    headOf(inner),
    inner.blobs(UNFINISHED),
  ]);
  const isAs = async (blob?: string): Promise<boolean> => isSameText(text, await committedText(inner, blob));
  if ([...unfinished.values()].some(Boolean)) {
    const staged = (await inner.tree()).listing.blobs.get(path);
    if (staged !== blobs.get(path) && (await isAs(staged))) return true;
  }
  // Many a file was once empty or absent, which does not excuse emptying it.
  if (!text?.trim() && !(await isAs(blobs.get(path)))) return false;
  // An agent can commit as easily as it overwrites.
  const arrival = moves.findIndex(
    ({ action, seconds }) => !MADE_HERE.test(action) || !seenAt || seconds + 1 <= Date.parse(seenAt) / 1000,
  );
  const madeHere = moves.slice(0, arrival < 0 ? undefined : arrival).map(({ id }) => id);
  const versions = changes.flatMap(({ commit, newBlob }) => (madeHere.includes(commit) ? [] : newBlob));
  await inner.blobs(versions);
  // A page that the branch has not got yet was never deleted by a commit.
  if (text === undefined)
    return changes.length > 0 && !changes.some(({ commit }) => madeHere.includes(commit));
  return (await Promise.all(versions.map(isAs))).includes(true);
}
