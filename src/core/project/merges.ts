// A history lists no changes for a merge, since that would take long. They are read here, for the few paths that need them.
import { parseCommits, RAW_OPTIONS, type Change, type Commit } from './history';
import type { Project } from './project';

/** How a merge differs from one of its parents. */
export interface MergeSide {
  merge: Commit;
  parent: string;
  changes: Change[];
}

/** Newest first, and only at these paths. */
export function mergeSidesAt(project: Project, paths: string[]): Promise<MergeSide[]> {
  return project.once(`merges at ${paths.join('\0')}`, async () => {
    const [git, history] = await Promise.all([project.git(), project.history()]);
    const sides = (history?.commits ?? []).flatMap((merge) =>
      merge.parents.length > 1 ? merge.parents.map((parent) => ({ merge, parent })) : [],
    );
    if (sides.length === 0 || paths.length === 0) return [];
    const input = sides.map(({ merge, parent }) => `${merge.id} ${parent}\n`).join('');
    const compare = ['diff-tree', '--stdin', '-r', '--no-renames', '--always', ...RAW_OPTIONS];
    const output = await git?.run([...compare, '--', ...paths.map((path) => `:(literal)${path}`)], { input });
    const comparisons = output ? parseCommits(output) : [];
    if (comparisons.length !== sides.length) return [];
    return sides.flatMap((side, at) => {
      const { changes = [] } = comparisons[at] ?? {};
      return changes.length > 0 ? { ...side, changes } : [];
    });
  });
}
