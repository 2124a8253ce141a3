import { remembering } from '../base/remembering';
import { presentBlobs } from './blobs';
import { isCode, isSourceFile, setsVariables } from './fileKinds';
import { grep } from './grep';
import { headOf } from './head';
import { parseCommits, RAW_OPTIONS, type Commit } from './history';
import type { Project } from './project';
import { modifiedPaths } from './uncommitted';

/** A file as a commit held it. */
interface FormerFile {
  commit: Commit;
  path: string;
  blob: string;
}

export interface FormerCode {
  commits: Commit[];
  /** In the order of the commits. */
  files: FormerFile[];
}

/** Copied and bundled code defines every name there is. */
const OF_OTHERS = /(?:^|\/)(?:vendor|third_party|dist)\/|\.min\.\w+$/;

const mayDefine = remembering(
  (path) => (isSourceFile(path) || setsVariables(path)) && isCode(path) && !OF_OTHERS.test(path),
);

async function changedSinceHead(project: Project, commit: Commit): Promise<FormerFile[]> {
  const [{ listing }, head, modified] = await Promise.all([
    project.tree(),
    headOf(project),
    modifiedPaths(project),
  ]);
  const onDisk = modified && new Set(modified);
  return [...head.blobs]
    .filter(
      ([path, blob]) => (listing.blobs.get(path) !== blob || (onDisk?.has(path) ?? true)) && mayDefine(path),
    )
    .map(([path, blob]) => ({ commit, path, blob }));
}

async function changedUpToHead(project: Project, head: Commit, older: Commit[]): Promise<FormerFile[]> {
  const input = older.map(({ id }) => `${head.id} ${id}\n`).join('');
  const compare = ['diff-tree', '--stdin', '-r', '--no-renames', '--always', ...RAW_OPTIONS];
  const output = input && (await (await project.git())?.run(compare, { input }));
  const comparisons = output ? parseCommits(output) : [];
  return older.flatMap((commit, at) =>
    (comparisons[at]?.changes ?? [])
      .filter(({ path, wasFile }) => wasFile && mayDefine(path))
      .map(({ path, oldBlob }) => ({ commit, path, blob: oldBlob })),
  );
}

/** The code of these commits, of which the first is HEAD, as far as it differs from the work tree. */
export function formerCodeOf(project: Project, commits: Commit[]): Promise<FormerCode> {
  return project.once(`code of ${commits.map(({ id }) => id).join()}`, async () => {
    const [head, ...older] = commits;
    if (!head) return { commits, files: [] };
    const parts = await Promise.all([changedSinceHead(project, head), changedUpToHead(project, head, older)]);
    return { commits, files: parts.flat() };
  });
}

/** The blobs that hold each symbol. Git gives up at a blob that it lacks, so then it is asked for the others. */
export async function blobsHolding(
  project: Project,
  symbols: string[],
  files: FormerFile[],
): Promise<Map<string, Set<string>> | undefined> {
  const [git, blobs] = [await project.git(), [...new Set(files.map(({ blob }) => blob))]];
  return (
    (await grep(project, symbols, 'symbol', blobs)) ??
    (git && grep(project, symbols, 'symbol', await presentBlobs(git, blobs)))
  );
}
