import type { Role } from '../../bank/bank';
import type { Block } from '../../markdown/document';
import {
  UNKNOWN,
  type Claim,
  type ClaimKind,
  type Contradiction,
  type Facts,
  type Page,
  type Stance,
  type Verdict,
} from '../claim';
import type { Surroundings } from '../reading/wording';

/** A claim with what its wording makes of it. */
export type Worded<C extends Claim = Claim> = C & {
  /** Absent where it speaks of the project as it is. */
  stance?: Stance;
  /** The reasons for which a check does not verify it. */
  excuses: string[];
};

/** A claim's verdict, and the names of the reasons that applied. */
export interface Judgement<C extends Claim = Claim, Evidence = unknown> {
  page: Page;
  claim: Worded<C>;
  verdict: Verdict<Evidence>;
  excuses: string[];
  demotions: string[];
}

/** A contradicted claim, as a reason sees it. */
export interface Doubt<
  C extends Claim = Claim,
  Evidence = unknown,
  Own = unknown,
> extends Contradiction<Evidence> {
  claim: Worded<C>;
  page: Page;
  facts: Facts<Own>;
  /** All claims of its kind on the page, with their verdicts before `confirm`. */
  onPage: Judgement<C, Evidence>[];
}

/** The doubts of one kind. */
export type DoubtOf<Kind> =
  Kind extends ClaimKind<infer C, infer Evidence, infer Own> ? Doubt<C, Evidence, Own> : never;

/** A doubted claim is weighed against those around it. Without a bound, a long list would take quadratic time. */
const REACH = 150;

/** The claims around a doubted one, and itself. Beside a current claim, an excused one has no verdict, as in any check. */
export function around<C extends Claim, Evidence>({
  claim,
  onPage,
}: Doubt<C, Evidence>): Judgement<C, Evidence>[] {
  const at = onPage.findIndex((other) => other.claim === claim);
  return onPage
    .slice(Math.max(0, at - REACH), at + REACH + 1)
    .map((other) =>
      other.excuses.length > 0 && claim.excuses.length === 0 ? { ...other, verdict: UNKNOWN } : other,
    );
}

/** A block, for the reasons that read no more than that. */
export interface Setting {
  block: Block;
  role: Role;
}

/** A claim in its sentence. */
export type Wording = Setting & Claim & Surroundings;

interface Row<Reads extends string, Subject> {
  name: string;
  kinds: ClaimKind[];
  /** An excused claim gets no finding, and a demoted one only an info. */
  effect: 'excuse' | 'demote';
  reads: Reads;
  test(subject: Subject): boolean;
}

/**
 * These are asked before a claim is verified. The first that applies gives it its stance: of those that read its `words`,
 * then its `log`, its `heading` from the nearest outwards, and its `page`.
 */
export type StanceReason = { stance: Stance } & (
  Row<'log' | 'heading' | 'page', Setting> | Row<'words', Wording>
);

/** A reason that reads the `verdict` is asked of each contradicted claim, before `confirm` and after. */
export type Reason = StanceReason | Row<'verdict', Doubt>;

type RowMaker = <C extends Claim, Evidence, Own>(
  name: string,
  kinds: ClaimKind<C, Evidence, Own>[],
  test: (doubt: Doubt<C, Evidence, Own>) => boolean,
) => Reason;

export const excuse: RowMaker = (name, kinds, test) => ({
  name,
  kinds,
  effect: 'excuse',
  reads: 'verdict',
  test,
});
export const demote: RowMaker = (name, kinds, test) => ({
  name,
  kinds,
  effect: 'demote',
  reads: 'verdict',
  test,
});

const excuseAs =
  (stance: Stance) =>
  <Reads extends StanceReason['reads']>(
    name: string,
    kinds: ClaimKind[],
    reads: Reads,
    test: (subject: Reads extends 'words' ? Wording : Setting) => boolean,
  ): Reason =>
    ({ name, kinds, effect: 'excuse', stance, reads, test }) as StanceReason;

export const past = excuseAs('past');
export const planned = excuseAs('planned');
export const example = excuseAs('example');
