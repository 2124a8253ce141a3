import type { Range } from '../../base/range';
import type { LinkTarget } from '../../claims/claim';
import { verifyClaims } from '../../claims/judge/judge';
import { KINDS } from '../../claims/kinds/kinds';
import type { Project } from '../../project/project';
import type { OpenPage } from './hover';

export type Link = { range: Range } & LinkTarget;

/** The claims on a page that hold and lead somewhere. */
export async function linksOf(project: Project, page: OpenPage): Promise<Link[]> {
  // A record has no current claims, but what it names can still be followed.
  const role = page.role === 'record' ? 'reference' : page.role;
  const scope = { project, pageSet: page.pageSet, pages: [{ ...page, role }] };
  const links: Link[] = [];
  for (const kind of KINDS.filter((each) => each.linkOf !== undefined)) {
    const { facts, judgements } = await verifyClaims(kind, scope, kind.isCheap ? () => true : undefined);
    for (const { claim, verdict } of judgements) {
      const target = verdict.status === 'holds' && kind.linkOf?.(claim, verdict.evidence, facts);
      if (target) links.push({ range: claim.range, ...target });
    }
  }
  return links;
}
