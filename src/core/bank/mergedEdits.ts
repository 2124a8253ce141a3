// What merges have done to a page's edits: made one of their own, or thrown one away.
import type { History } from '../project/history';
import { mergeSidesAt } from '../project/merges';
import type { Project } from '../project/project';
import type { PageEdit } from './pageEdits';

/** A page as HEAD holds it, and its edits, newest first. */
export interface PageHistory {
  name: string;
  blob?: string;
  edits: PageEdit[];
}

const exists = (blob: string | undefined): blob is string => /[^0]/.test(blob ?? '');

/** Some version of it comes from none of its edits. */
function hasGap({ blob, edits }: PageHistory): boolean {
  const made = new Set(edits.map(({ newBlob }) => newBlob));
  const versions = [blob, ...edits.flatMap(({ oldBlob, otherBlob }) => [oldBlob, otherBlob])];
  return versions.some((version) => exists(version) && !made.has(version));
}

const namesOf = ({ name, edits }: PageHistory): string[] => [name, ...edits.map(({ path }) => path)];

/** The merges that left a version which none of their parents had. */
async function editsInMerges(project: Project, paths: string[]): Promise<PageEdit[]> {
  const sides = await mergeSidesAt(project, paths);
  return sides.flatMap(({ merge, parent, changes }, at) => {
    if (parent !== merge.parents[0]) return [];
    const others = sides.slice(at + 1, at + merge.parents.length).filter((side) => side.merge === merge);
    return changes.flatMap(({ path, status, oldBlob: first, newBlob }) => {
      const rest = others.flatMap(
        (side) => side.changes.find((change) => change.path === path)?.oldBlob ?? [],
      );
      if (status === 'deleted' || rest.length < merge.parents.length - 1) return [];
      const [oldBlob = first, otherBlob] = [first, ...rest].filter(exists);
      return { commit: merge, path, oldBlob, otherBlob, newBlob, isCreation: !exists(oldBlob) };
    });
  });
}

/** Those that HEAD's version was made from. Where that cannot be traced, all of them. */
function surviving(page: PageHistory): PageEdit[] {
  const wanted = new Set([page.blob]);
  const edits = page.edits.filter(
    ({ newBlob, oldBlob, otherBlob }) => wanted.has(newBlob) && wanted.add(oldBlob).add(otherBlob),
  );
  return page.blob === undefined || hasGap({ ...page, edits }) ? page.edits : edits;
}

/** Each page with the edits that its text comes from. Git is asked only about those that a merge has changed. */
export async function acrossMerges<Page extends PageHistory>(
  project: Project,
  { commits }: History,
  pages: Page[],
): Promise<Page[]> {
  const inMerges = await editsInMerges(project, [...new Set(pages.filter(hasGap).flatMap(namesOf))]);
  const places = new Map(inMerges.length > 0 ? commits.map((commit, at) => [commit, at]) : []);
  return pages.map((page) => {
    const names = new Set(namesOf(page));
    const edits = [...page.edits, ...inMerges.filter(({ path }) => names.has(path))].sort(
      (a, b) => (places.get(a.commit) ?? 0) - (places.get(b.commit) ?? 0),
    );
    return { ...page, edits: surviving({ ...page, edits }) };
  });
}
