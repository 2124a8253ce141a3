// From a page's claims to their verdicts, and on to the reasons that excuse or demote the contradicted ones.
import { coverageOf } from '../../bank/coverage';
import { indexBy } from '../../base/grouping';
import { UNKNOWN, type Claim, type ClaimKind, type Contradiction, type Facts, type Scope } from '../claim';
import type { Judgement, Reason } from './reason';
import { REASONS } from './reasons';
import { claimsOf } from './stances';

/**
 * The verdicts before `confirm`, which is enough for a reader of those that hold. A check leaves firmly excused claims unverified;
 * those that are asked for are verified all the same.
 */
export async function verifyClaims<C extends Claim, E, Own>(
  kind: ClaimKind<C, E, Own>,
  scope: Scope,
  isAsked?: (claim: Claim) => boolean,
): Promise<{ facts: Facts<Own>; judgements: Judgement<C, E>[] }> {
  const { project, pageSet, tree = await project.tree() } = scope;
  const judgements: Judgement<C, E>[] = [];
  for (const page of kind.pagesIn?.(scope) ?? scope.pages) {
    for (const claim of claimsOf(kind, project, page, isAsked !== undefined))
      judgements.push({ page, claim, verdict: UNKNOWN, excuses: claim.excuses, demotions: [] });
    await project.workspace.pause?.();
  }
  const wanted = judgements.filter(({ claim }) => claim.firmExcuses.length === 0 || isAsked?.(claim));
  const claims = wanted.map(({ claim }) => claim);
  const facts = { ...(await coverageOf(project)), project, pageSet, tree } as Facts<Own>;
  if (claims.length > 0) Object.assign(facts, await kind.gather?.(facts, claims));
  for (const each of wanted) each.verdict = await kind.verify(each.claim, facts, each.page);
  return { facts, judgements };
}

/** A check stops at a claim's first excuse. One that is asked for gets its last verdict, and every reason that applies. */
export const judgeClaims: typeof verifyClaims = async (kind, scope, isAsked) => {
  const { facts, judgements } = await verifyClaims(kind, scope, isAsked);
  const [excuses = [], demotions = []] = ['excuse', 'demote'].map((wanted) =>
    REASONS.filter(
      ({ reads, effect, kinds }) => reads === 'verdict' && effect === wanted && kinds.includes(kind),
    ),
  );
  const byPage = indexBy(judgements, ({ page }) => page.topicOf ?? page.path);
  const open = [...byPage.values()].flatMap((onPage) =>
    onPage.flatMap((judgement, at) => {
      const { page, claim, verdict } = judgement;
      if (verdict.status !== 'contradicted') return [];
      if (verdict.wasThere) judgement.excuses = claim.firmExcuses;
      if (judgement.excuses.length > 0 && !isAsked?.(claim)) return [];
      const doubt = { ...verdict, claim, page, facts, onPage, at };
      const excuse = !isAsked?.(claim) && excuses.find((reason) => reason.test(doubt));
      if (excuse) judgement.excuses = [excuse.name];
      return excuse ? [] : [{ judgement, claim, verdict, doubt }];
    }),
  );
  const confirmed = open.length > 0 ? await kind.confirm?.(open, facts) : undefined;
  for (const [at, { judgement, verdict, doubt }] of open.entries()) {
    const last = confirmed?.[at] ?? verdict;
    if (last.status !== 'contradicted') continue;
    Object.assign(doubt, last);
    const namesOf = (rows: Reason[]): string[] => rows.flatMap((row) => (row.test(doubt) ? [row.name] : []));
    judgement.excuses = [...judgement.excuses, ...namesOf(excuses)];
    judgement.demotions = namesOf(demotions);
  }
  // Only now, since the reasons weigh each claim against the first verdicts of its neighbours.
  open.forEach(({ judgement, verdict }, at) => (judgement.verdict = confirmed?.[at] ?? verdict));
  return { facts, judgements };
};

/** It is contradicted and nothing excuses it, so it gets a finding. */
export const isStale = <J extends Judgement>(each: J): each is J & { verdict: Contradiction<unknown> } =>
  each.verdict.status === 'contradicted' && each.excuses.length === 0;
