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

/** A claim with what its page says of it. */
export type Worded<C extends Claim = Claim> = C & {
  /** None if it speaks of the project as it is. */
  stance?: Stance;
  excuses: string[];
  /** Those of `excuses` that hold against proof. A check does not verify such a claim. */
  firmExcuses: string[];
};

/** A claim's verdict, and the names of the reasons that applied. */
export interface Judgement<C extends Claim = Claim, E = unknown> {
  page: Page;
  claim: Worded<C>;
  verdict: Verdict<E>;
  excuses: string[];
  demotions: string[];
}

/** A contradicted claim, as a reason sees it. */
export interface Doubt<C extends Claim = Claim, E = unknown, Own = unknown> extends Contradiction<E> {
  claim: Worded<C>;
  page: Page;
  facts: Facts<Own>;
  /** All claims of its kind on the page and in its topics, with their verdicts before `confirm`. */
  onPage: Judgement<C, E>[];
  /** Its own place among them. */
  at: number;
}

export type DoubtOf<Kind> = Kind extends ClaimKind<infer C, infer E, infer Own> ? Doubt<C, E, Own> : never;

/** A doubted claim is weighed against those around it. Without a bound, a long list would take quadratic time. */
const REACH = 150;

/** The claims around a doubted one, and itself. Beside a current claim, an excused one has no say. */
export function around<C extends Claim, E>({ claim, onPage, at }: Doubt<C, E>): Judgement<C, E>[] {
  const near = onPage.slice(Math.max(0, at - REACH), at + REACH + 1);
  if (claim.excuses.length > 0) return near;
  return near.map((other) => (other.claim.excuses.length > 0 ? { ...other, verdict: UNKNOWN } : other));
}

/** What the reasons that need no verdict are asked of. The first that applies gives a claim its stance, in this order. */
export interface Subjects {
  /** The claim in its sentence. */
  words: Subjects['log'] & Claim & Surroundings;
  /** Its block, for what makes all of a page or entry a record. */
  log: { block: Block; role: Role };
  /** Each heading, lead-in or parent item above it, from the nearest outwards. */
  heading: Subjects['log'] & { label: string };
  /** Its block, where nothing above has told. */
  page: Subjects['log'];
}

interface Row<Subject> {
  /** An excused claim gets no finding, and a demoted one only an info. */
  effect: 'excuse' | 'demote';
  stance?: Stance;
  /** It yields to proof that the project once had the thing. */
  isHint?: boolean;
  /** Where this fails, the words may be about something else, and the row is only a hint. */
  isClear?(subject: Subject): boolean;
  test(subject: Subject): boolean;
}

export interface Reason extends Row<unknown> {
  name: string;
  kinds: ClaimKind[];
  reads: keyof Subjects | 'verdict';
}

const rowWith =
  (effect: Reason['effect'], stance?: Stance) =>
  <Subject>(test: (subject: Subject) => boolean): Row<Subject> => ({ effect, stance, test });

export const excuse = rowWith('excuse');
export const demote = rowWith('demote');
export const past = rowWith('excuse', 'past');
export const planned = rowWith('excuse', 'planned');
export const example = rowWith('excuse', 'example');

/** A word near a name may as well be about something else. */
export const hint = <Subject>(row: Row<Subject>): Row<Subject> => ({ ...row, isHint: true });

/** The row holds against proof only where the words leave no doubt. */
export const hintUnless = <Subject>(
  isClear: (subject: NoInfer<Subject>) => boolean,
  row: Row<Subject>,
): Row<Subject> => ({ ...row, isClear });

/** Rows that are asked before a claim is verified. */
export function reading<Reads extends keyof Subjects>(
  reads: Reads,
  kinds: ClaimKind[],
  rows: Record<string, Row<Subjects[Reads]>>,
): Reason[] {
  return Object.entries(rows).map(([name, row]) => ({ ...row, name, kinds, reads }));
}

/** Rows for the contradicted claims that meet a condition. They are asked before `confirm` and after. */
export function given<C extends Claim, E, Own>(
  kinds: ClaimKind<C, E, Own>[],
  condition: (doubt: Doubt<C, E, Own>) => boolean,
  rows: Record<string, Row<Doubt<C, E, Own>>>,
): Reason[] {
  return Object.entries(rows).map(([name, row]) => {
    const test = (doubt: Doubt<C, E, Own>): boolean => condition(doubt) && row.test(doubt);
    return { ...row, name, kinds, reads: 'verdict', test };
  });
}
