import type { Range } from '../../base/range';
import { isSurelyPath, locatePaths, mentionsOf, type Destination, type OpenPage } from '../../claims/place';
import type { Project } from '../../project/project';
import { findInSource } from '../../project/sourceSearch';

/** A symbol's place is looked up only once its link is followed. */
export type Link = { range: Range } & ({ to: Destination } | { symbol: string });

/** The paths and symbols on a page that lead somewhere. Markdown's own links are left to the editor. */
export async function linksOf(project: Project, page: OpenPage): Promise<Link[]> {
  const tree = await project.tree();
  const paths = (await locatePaths(project, page, tree)).flatMap((located): Link[] => {
    const { claim, verdict, isAmbiguous } = located;
    if (verdict.kind !== 'exists' || isAmbiguous || claim.source === 'link' || !isSurelyPath(located))
      return [];
    const line = /^(?::|#L)(\d+)/.exec(page.document.text.slice(claim.range.end, claim.range.end + 10))?.[1];
    const to = {
      path: verdict.path,
      isFolder: !tree.hasFile(verdict.path),
      line: line ? Number(line) : undefined,
    };
    return [{ range: claim.range, to }];
  });
  // The check has looked these up already.
  const symbols = mentionsOf(page).symbols.filter(
    ({ stance, source }) => stance === 'current' && source !== 'snippet',
  );
  const presence = await findInSource(
    project,
    symbols.map(({ name }) => name),
    'symbol',
  );
  return [
    ...paths,
    ...symbols.flatMap(({ name, range }) => (presence.get(name) === 'code' ? [{ range, symbol: name }] : [])),
  ];
}
