import { baseName, extensionOf } from '../base/paths';
import type { FileTree } from './fileTree';
import { parseCommits, RAW_OPTIONS, type Change, type Commit, type History, type Touch } from './history';
import { PathIndex } from './pathIndex';
import type { Project } from './project';

/** A rename is certain from this similarity on, in percent. */
const CERTAIN = 90;
const PLAUSIBLE = 50;
/** Git pairs any two empty files, and boilerplate little better. */
const TRIVIAL_LENGTH = 40;
const CHAIN_LIMIT = 20;
const UNCOMMITTED_CANDIDATES = 200;

/** What became of a path that the project once had. */
export interface Removal {
  path: string;
  /** The commit that took it away; absent while that is not committed. */
  commit?: Commit;
  /** Where its content is now. */
  successor?: string;
  /** There is one successor, and it is all but the same. */
  certain: boolean;
  /** Another file may as well be the successor. */
  hasRival?: boolean;
}

interface Step {
  commit?: Commit;
  blob: string;
  candidates: { path: string; similarity: number }[];
}

/** The files that the index or a commit has held and that are gone now, with their folders. */
export function formerPaths(project: Project): Promise<PathIndex> {
  return project.once('former paths', async () => {
    const [tree, history] = await Promise.all([project.tree(), project.history()]);
    const all = new Set([...tree.listing.blobs.keys(), ...(history?.paths() ?? [])]);
    return new PathIndex([...all].filter((path) => !tree.has(path)));
  });
}

function similarity(a: string, b: string): number {
  const rows = (text: string): string[] => text.split(/\r?\n/);
  const unmatched = new Map<string, number>();
  for (const row of rows(a)) unmatched.set(row, (unmatched.get(row) ?? 0) + 1);
  let shared = 0;
  for (const row of rows(b)) {
    const left = unmatched.get(row) ?? 0;
    if (left > 0) shared += row.length + 1;
    unmatched.set(row, left - 1);
  }
  const size = (text: string): number => rows(text).join('\n').length + 1;
  return (100 * shared) / Math.max(size(a), size(b));
}

/** Compared here rather than by git, which would run the repository's filters on the work tree. */
async function uncommittedStep(
  project: Project,
  path: string,
  blob: string,
  tree: FileTree,
  history?: History,
): Promise<Step> {
  const isCommitted = (file: string): boolean => {
    const latest = history?.touches(file)[0]?.change;
    return latest?.path === file && latest.status !== 'deleted';
  };
  const fresh = await project.once('uncommitted files', () =>
    Promise.resolve(tree.files.filter((file) => !isCommitted(file))),
  );
  const closeness = (file: string): number =>
    2 * Number(baseName(file) === baseName(path)) + Number(extensionOf(file) === extensionOf(path));
  const before = (await project.blobs([blob])).get(blob) ?? '';
  const candidates: Step['candidates'] = [];
  for (const file of fresh.toSorted((a, b) => closeness(b) - closeness(a)).slice(0, UNCOMMITTED_CANDIDATES)) {
    const content = await project.workspace.files.read(file);
    if (content.kind === 'text')
      candidates.push({ path: file, similarity: similarity(before, content.text) });
  }
  return { blob, candidates };
}

/** With copies sought, a file that was split or duplicated shows each of its successors. */
function pairedChanges(project: Project, commit: Commit): Promise<Change[]> {
  return project.once(`renames in ${commit.id}`, async () => {
    const output = await (
      await project.git()
    )?.run(['diff-tree', '-r', `-C${PLAUSIBLE}%`, ...RAW_OPTIONS, commit.id]);
    return (output && parseCommits(output)[0]?.changes) ?? commit.changes;
  });
}

/** The commit that took a path away, if HEAD lacks it. A merged branch may have edited it at a later date. */
async function removingTouch(project: Project, path: string): Promise<Touch | undefined> {
  const touches = (await project.history())?.touches(path) ?? [];
  const removal = touches.find(({ change }) => change.status === 'deleted' || change.from === path);
  if (!removal || removal === touches[0]) return removal;
  const inHead = `HEAD:./${path}`;
  return (await project.blobs([inHead])).get(inHead) === undefined ? removal : undefined;
}

async function stepFrom(project: Project, path: string): Promise<Step | undefined> {
  const [tree, history, removal] = await Promise.all([
    project.tree(),
    project.history(),
    removingTouch(project, path),
  ]);
  if (!removal) {
    const blob = tree.listing.blobs.get(path) ?? history?.touches(path)[0]?.change.newBlob;
    return blob ? uncommittedStep(project, path, blob, tree, history) : undefined;
  }
  const { commit, change } = removal;
  const addsFiles = commit.changes.some(({ status }) => status === 'added');
  const candidates = (addsFiles ? await pairedChanges(project, commit) : commit.changes)
    .filter(({ from }) => from === path)
    .map(({ path: to, similarity: alike = 0 }) => ({ path: to, similarity: alike }));
  return { commit, blob: change.oldBlob, candidates };
}

async function traceFile(project: Project, path: string): Promise<Removal> {
  const tree = await project.tree();
  const removal: Removal = { path, certain: false };
  let certain = true;
  let current = path;
  for (let hop = 0; hop < CHAIN_LIMIT; hop += 1) {
    const step = await stepFrom(project, current);
    if (hop === 0) removal.commit = step?.commit;
    const plausible = step?.candidates.filter((candidate) => candidate.similarity >= PLAUSIBLE) ?? [];
    const [best, second] = plausible.sort((a, b) => b.similarity - a.similarity);
    if (!step || !best) return removal;
    const before = (await project.blobs([step.blob])).get(step.blob);
    const length = before?.replace(/\s/g, '').length;
    const isTrivial = length !== undefined && length < TRIVIAL_LENGTH;
    if (length === 0 || (isTrivial && second)) return removal;
    certain &&= length !== undefined && !isTrivial && best.similarity >= CERTAIN && !second;
    if (second) removal.hasRival = true;
    current = best.path;
    if (tree.hasFile(current)) return { ...removal, successor: current, certain };
  }
  return removal;
}

const FOLDER_SAMPLE = 8;

/** A folder has moved when the files that it held last kept their places within one other folder. */
async function traceFolder(project: Project, folder: string): Promise<Removal> {
  const [former, history] = await Promise.all([formerPaths(project), project.history()]);
  const inside = former.files.filter((file) => file.startsWith(`${folder}/`));
  const age = (file: string): number => {
    const latest = history?.touches(file)[0];
    const isGone = latest && (latest.change.status === 'deleted' || latest.change.from === file);
    return isGone ? (history?.commits.indexOf(latest.commit) ?? 0) : -1;
  };
  const ages = new Map(inside.map((file) => [file, age(file)]));
  const newest = [...ages.values()].reduce((a, b) => Math.min(a, b), Infinity);
  const last = inside.filter((file) => ages.get(file) === newest);
  const traces = await Promise.all(last.slice(0, FOLDER_SAMPLE).map((file) => traceFile(project, file)));
  const targets = traces.flatMap(({ path, successor }) => {
    const tail = path.slice(folder.length);
    return successor?.endsWith(tail) ? [successor.slice(0, -tail.length)] : [];
  });
  const [target] = targets;
  const agreed = target && targets.every((other) => other === target) && targets.length * 2 > traces.length;
  // One last file that finds a new home is no move of its folder.
  if (!agreed || last.length * 2 < inside.length)
    return { path: folder, commit: traces[0]?.commit, certain: false };
  const tree = await project.tree();
  const earlier = history?.commits.slice(newest + 1) ?? [];
  const isNewFolder = !earlier.some(({ changes }) =>
    changes.some(({ path }) => path.startsWith(`${target}/`)),
  );
  const allArrived = last
    .map((file) => target + file.slice(folder.length))
    .every((moved) => tree.hasFile(moved) || former.hasFile(moved));
  return {
    path: folder,
    commit: traces[0]?.commit,
    successor: target,
    certain: allArrived && isNewFolder && traces.some(({ certain }) => certain),
  };
}

/** `path` is one of `formerPaths`. Renames are followed through chains, up to uncommitted ones. */
export function removalOf(project: Project, path: string): Promise<Removal> {
  return project.once(`removal of ${path}`, async () =>
    (await formerPaths(project)).hasFile(path) ? traceFile(project, path) : traceFolder(project, path),
  );
}
