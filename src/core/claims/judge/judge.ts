// From a page's claims to their verdicts, and on to the reasons that excuse or demote the contradicted ones.
import { coverageOf } from '../../bank/coverage';
import { indexBy } from '../../base/grouping';
import { UNKNOWN, type Claim, type ClaimKind, type Contradiction, type Facts, type Scope } from '../claim';
import type { Doubt, Judgement, Reason } from './reason';
import { REASONS } from './reasons';
import { claimsOf } from './stances';

/** A check leaves excused claims unverified. These are verified all the same, and get every reason that applies. */
export type Asked = (claim: Claim) => boolean;

interface Hearing<C extends Claim, Evidence, Own> {
  facts: Facts<Own>;
  /** Page by page. */
  judgements: Judgement<C, Evidence>[];
}

/** The verdicts before `confirm`, which is enough for a reader of those that hold. */
export async function verifyClaims<C extends Claim, Evidence, Own>(
  kind: ClaimKind<C, Evidence, Own>,
  scope: Scope,
  isAsked?: Asked,
): Promise<Hearing<C, Evidence, Own>> {
  const { project, bank } = scope;
  const judgements: Judgement<C, Evidence>[] = [];
  for (const page of (await kind.pagesIn?.(scope)) ?? scope.pages) {
    for (const claim of claimsOf(kind, project, page, isAsked !== undefined))
      judgements.push({ page, claim, verdict: UNKNOWN, excuses: claim.excuses, demotions: [] });
    await project.workspace.pause?.();
  }
  const wanted = judgements.filter(({ claim }) => claim.excuses.length === 0 || isAsked?.(claim));
  const common = {
    ...(await coverageOf(project)),
    project,
    bank,
    tree: scope.tree ?? (await project.tree()),
  };
  const own =
    wanted.length > 0
      ? await kind.gather?.(
          common,
          wanted.map(({ claim }) => claim),
        )
      : undefined;
  const facts = { ...common, ...own } as Facts<Own>;
  for (const judgement of wanted)
    judgement.verdict = await kind.verify(judgement.claim, facts, judgement.page);
  return { facts, judgements };
}

export async function judgeClaims<C extends Claim, Evidence, Own>(
  kind: ClaimKind<C, Evidence, Own>,
  scope: Scope,
  isAsked?: Asked,
): Promise<Hearing<C, Evidence, Own>> {
  const { facts, judgements } = await verifyClaims(kind, scope, isAsked);
  const reasons = REASONS.filter((reason) => reason.reads === 'verdict').filter(({ kinds }) =>
    kinds.includes(kind),
  );
  const applying = (effect: Reason['effect'], doubt: Doubt): string[] =>
    reasons.filter((reason) => reason.effect === effect && reason.test(doubt)).map(({ name }) => name);

  const byPage = indexBy(judgements, ({ page }) => page.path);
  const outcomes = new Map<Judgement, Partial<Judgement<C, Evidence>>>();
  const open: { judgement: Judgement; claim: C; verdict: Contradiction<Evidence>; doubt: Doubt }[] = [];
  for (const judgement of judgements) {
    const { page, claim, verdict } = judgement;
    if (verdict.status !== 'contradicted') continue;
    const doubt = { ...verdict, claim, page, facts, onPage: byPage.get(page.path) ?? [] };
    const excuse =
      !isAsked?.(claim) && reasons.find((reason) => reason.effect === 'excuse' && reason.test(doubt));
    if (excuse) outcomes.set(judgement, { excuses: [excuse.name] });
    else open.push({ judgement, claim, verdict, doubt });
  }

  const confirmed = open.length > 0 ? await kind.confirm?.(open, facts) : undefined;
  open.forEach(({ judgement, doubt, ...first }, at) => {
    const verdict = confirmed?.[at] ?? first.verdict;
    outcomes.set(judgement, { verdict });
    if (verdict.status !== 'contradicted') return;
    Object.assign(doubt, verdict);
    const excuses = [...judgement.excuses, ...applying('excuse', doubt)];
    outcomes.set(judgement, { verdict, excuses, demotions: applying('demote', doubt) });
  });
  return {
    facts,
    judgements: judgements.map((each) => (outcomes.has(each) ? { ...each, ...outcomes.get(each) } : each)),
  };
}

/** It is contradicted and nothing excuses it, so it gets a finding. */
export const isStale = <C extends Claim, Evidence>(
  judgement: Judgement<C, Evidence>,
): judgement is Judgement<C, Evidence> & { verdict: Contradiction<Evidence> } =>
  judgement.verdict.status === 'contradicted' && judgement.excuses.length === 0;
