import type { PageSet } from '../../bank/bank';
import { message, type Message } from '../../base/message';
import type { Range } from '../../base/range';
import {
  MOST_REMARKS,
  type Claim,
  type Page,
  type Remark,
  type Stance,
  type Verdict,
} from '../../claims/claim';
import { isStale, judgeClaims } from '../../claims/judge/judge';
import { claimsOf } from '../../claims/judge/stances';
import { KINDS } from '../../claims/kinds/kinds';
import type { Project } from '../../project/project';

/** A page as someone has it in front of them. */
export interface OpenPage extends Page {
  pageSet: PageSet;
}

export interface Hover {
  range: Range;
  /** The verdict that the remarks show. */
  status: Verdict['status'];
  remarks: Remark[];
}

const NOT_CHECKED: Record<Stance, Message> = {
  past: message('This reads as history, so it is not held against the project.'),
  planned: message('This reads as a plan, so it is not held against the project.'),
  example: message('This reads as an example, so it is not held against the project.'),
};

/** The verdict on the claim at an offset of the page. Words that have a finding show nothing but that finding's evidence. */
export async function hoverAt(project: Project, page: OpenPage, offset: number): Promise<Hover | undefined> {
  const scope = { project, pageSet: page.pageSet, pages: [page] };
  const touches = ({ start, end }: Range): boolean => start <= offset && offset <= end;
  const found = [];
  for (const kind of KINDS) {
    const rangeOf = (claim: Claim): Range | undefined =>
      [claim.range, kind.markOf?.(claim) ?? claim.range].find(touches);
    if (!claimsOf(kind, project, page, true).some(rangeOf)) continue;
    const { facts, judgements } = await judgeClaims(kind, scope, (claim) => !!rangeOf(claim));
    for (const judgement of judgements) {
      const range = rangeOf(judgement.claim);
      if (range) found.push({ ...judgement, kind, facts, range });
    }
  }
  const shown = found.some(isStale) ? found.filter(isStale) : found;
  for (const { kind, claim, verdict, excuses, facts, range } of shown) {
    const remarks = (await kind.describe(claim, verdict, facts)).slice(0, MOST_REMARKS);
    if (remarks.length === 0) continue;
    const stance = page.role === 'record' ? 'past' : claim.stance;
    if (stance && excuses.length > 0) remarks.push({ text: NOT_CHECKED[stance] });
    return { range, status: verdict.status, remarks };
  }
  return undefined;
}
