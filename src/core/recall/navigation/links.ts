import type { Range } from '../../base/range';
import type { Destination } from '../../claims/claim';
import { verifyClaims } from '../../claims/judge/judge';
import { pathKind } from '../../claims/kinds/path';
import { symbolKind } from '../../claims/kinds/symbol';
import { isSurelyPath } from '../../claims/reading/pathWords';
import type { Project } from '../../project/project';
import type { OpenPage } from './hover';

/** A symbol's place is looked up only once its link is followed. */
export type Link = { range: Range } & ({ to: Destination } | { symbol: string });

/** The paths and symbols on a page that lead somewhere. Markdown's own links are left to the editor. */
export async function linksOf(project: Project, page: OpenPage): Promise<Link[]> {
  const scope = { project, bank: page.bank, pages: [page] };
  const { facts, judgements } = await verifyClaims(pathKind, scope, () => true);
  const paths = judgements.flatMap(({ claim, verdict: { evidence } }): Link[] => {
    if (evidence?.kind !== 'exists' || evidence.namesakes || claim.source === 'link' || !isSurelyPath(claim))
      return [];
    const { path } = evidence;
    const line = /^(?::|#L)(\d+)/.exec(page.document.text.slice(claim.range.end, claim.range.end + 10))?.[1];
    return [
      {
        range: claim.range,
        to: { path, isFolder: !facts.tree.hasFile(path), line: line ? Number(line) : undefined },
      },
    ];
  });
  // The check has looked up the current symbols already. A record has none, but what it names can still be followed.
  const role = page.role === 'record' ? 'reference' : page.role;
  const symbols = (await verifyClaims(symbolKind, { ...scope, pages: [{ ...page, role }] })).judgements
    .filter(({ claim, verdict }) => verdict.evidence?.presence === 'code' && claim.source !== 'snippet')
    .map(({ claim }) => ({ range: claim.range, symbol: claim.name }));
  return [...paths, ...symbols];
}
