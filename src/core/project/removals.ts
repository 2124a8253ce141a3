import { baseName, extensionOf } from '../base/paths';
import type { FileTree } from './fileTree';
import { headOf } from './head';
import {
  parseCommits,
  RAW_OPTIONS,
  takesAway,
  type Change,
  type Commit,
  type History,
  type Touch,
} from './history';
import { mergeSidesAt } from './merges';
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
async function uncommittedStep(project: Project, path: string, blob: string, tree: FileTree): Promise<Step> {
  const [history, head] = await Promise.all([project.history(), headOf(project)]);
  const isCommitted = (file: string): boolean => {
    // HEAD's blobs leave out links.
    const latest = history?.touches(file)[0]?.change;
    return head.blobs.has(file) || (!!latest && !takesAway(latest, file));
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
function pairedChanges(project: Project, commit: Commit, parent = commit.parents[0]): Promise<Change[]> {
  return project.once(`renames in ${commit.id} ${parent}`, async () => {
    const compare = ['diff-tree', '--stdin', '-r', `-C${PLAUSIBLE}%`, ...RAW_OPTIONS];
    const output = await (await project.git())?.run(compare, { input: `${commit.id} ${parent}\n` });
    return (output && parseCommits(output)[0]?.changes) ?? commit.changes;
  });
}

const candidatesIn = (changes: Change[], path: string): Step['candidates'] =>
  changes
    .filter(({ from }) => from === path)
    .map(({ path: to, similarity: alike = 0 }) => ({ path: to, similarity: alike }));

/** The commits that last took a path away: one for each branch that did. Another branch may have edited it later. */
function removingTouches(history: History, path: string): Touch[] {
  const touches = history.touches(path);
  const removals = touches.filter(({ change }) => takesAway(change, path));
  const [latest] = touches;
  if (!latest || removals.every((removal) => removal === latest)) return removals;
  const beside = new Set(history.since(latest.commit));
  return removals.filter((removal) => removal === latest || beside.has(removal.commit));
}

async function stepIn(project: Project, path: string, { commit, change }: Touch): Promise<Step> {
  const addsFiles = commit.changes.some(({ status }) => status === 'added');
  const changes = addsFiles ? await pairedChanges(project, commit) : commit.changes;
  return { commit, blob: change.oldBlob, candidates: candidatesIn(changes, path) };
}

async function stepInMerge(project: Project, path: string): Promise<Step | undefined> {
  const sides = await mergeSidesAt(project, [path]);
  const side = sides.findLast(({ changes }) => changes[0]?.status === 'deleted');
  if (!side?.changes[0]) return undefined;
  const changes = await pairedChanges(project, side.merge, side.parent);
  return { commit: side.merge, blob: side.changes[0].oldBlob, candidates: candidatesIn(changes, path) };
}

/** Where two branches moved it, the one counts whose file is still there. If both are, they are rivals. */
async function committedStep(project: Project, history: History, path: string): Promise<Step | undefined> {
  const tree = await project.tree();
  const steps = await Promise.all(
    removingTouches(history, path).map((touch) => stepIn(project, path, touch)),
  );
  const kept = steps.filter(({ candidates }) => candidates.some((each) => tree.hasFile(each.path)));
  if (!kept[0]) return steps[0] ?? stepInMerge(project, path);
  const byPath = new Map(kept.flatMap(({ candidates }) => candidates).map((each) => [each.path, each]));
  return { ...kept[0], candidates: [...byPath.values()] };
}

async function stepFrom(project: Project, path: string): Promise<Step | undefined> {
  const [tree, history, head] = await Promise.all([project.tree(), project.history(), headOf(project)]);
  const step = history && !head.blobs.has(path) ? await committedStep(project, history, path) : undefined;
  if (step) return step;
  const blob =
    tree.listing.blobs.get(path) ?? head.blobs.get(path) ?? history?.touches(path)[0]?.change.newBlob;
  return blob ? uncommittedStep(project, path, blob, tree) : undefined;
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
  const [former, history, head, tree] = await Promise.all([
    formerPaths(project),
    project.history(),
    headOf(project),
    project.tree(),
  ]);
  const age = (file: string): number | undefined => {
    if (!history || head.blobs.has(file) || tree.listing.blobs.has(file)) return -1;
    const removal = history.touches(file).find(({ change }) => takesAway(change, file));
    return removal && history.commits.indexOf(removal.commit);
  };
  const all = former.files.filter((file) => file.startsWith(`${folder}/`));
  const ages = new Map(all.map((file) => [file, age(file)]));
  // A file that a branch added meanwhile was moved by the merge, and follows the others.
  const dated = all.filter((file) => ages.get(file) !== undefined);
  const inside = dated.length > 0 ? dated : all;
  const newest = inside.reduce((least, file) => Math.min(least, ages.get(file) ?? 0), Infinity);
  const last = inside.filter((file) => (ages.get(file) ?? 0) === newest);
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
