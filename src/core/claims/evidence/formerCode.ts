import type { PageSet } from '../../bank/bank';
import { formerCodeOf, type FormerCode } from '../../project/formerCode';
import type { Commit, History } from '../../project/history';
import type { Project } from '../../project/project';

const COMMITS_SEARCHED = 6;

/** A page names the code of its day, so a symbol that has left is sought where pages were written, and in HEAD. */
function commitsThatWrote({ files }: PageSet, history: History | undefined): Commit[] {
  const touches = files.flatMap(({ path, role, document }) =>
    role === 'record' || !document ? [] : (history?.touches(path) ?? []),
  );
  const writers = new Set(touches.map(({ commit }) => commit));
  // Pages that git ignores may have been written at any time.
  const all = history?.commits.filter((commit) => writers.size === 0 || writers.has(commit)) ?? [];
  const step = (all.length - 1) / (COMMITS_SEARCHED - 1);
  const spread = Array.from({ length: COMMITS_SEARCHED }, (_, at) => all[Math.round(at * step)]);
  return [...new Set([history?.commits[0], ...spread])].filter((commit) => commit !== undefined);
}

/** The earlier code that these pages may speak of. */
export const formerCodeOfPages = async (project: Project, pageSet: PageSet): Promise<FormerCode> =>
  formerCodeOf(project, commitsThatWrote(pageSet, await project.history()));
