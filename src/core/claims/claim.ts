import type { PageSet, Role } from '../bank/bank';
import type { Coverage } from '../bank/coverage';
import type { Message } from '../base/message';
import type { Range } from '../base/range';
import type { Block, Document } from '../markdown/document';
import { maskedName, shortened } from '../markdown/masking';
import type { FileTree } from '../project/fileTree';
import type { Project } from '../project/project';

/** Words of a page that name something which the project can confirm. */
export interface Claim {
  range: Range;
  block: Block;
}

/** How a line reads that does not speak of the project as it is. */
export type Stance = 'past' | 'planned' | 'example';

export interface Page {
  path: string;
  role: Role;
  /** For a topic, the core page that it is a part of. */
  topicOf?: string;
  /** Where its paths start. */
  home: string;
  document: Document;
}

/** The pages whose claims are verified, and what they are held against. */
export interface Scope {
  project: Project;
  pageSet: PageSet;
  /** All of the set, or some. */
  pages: Page[];
  /** In place of the project's files as they are now. */
  tree?: FileTree;
}

export interface Contradiction<Evidence> {
  status: 'contradicted';
  evidence: Evidence;
  /** The sentence of the finding. */
  why: Message;
  /** Git shows that the project once had it, or a manifest that it has moved on. That outranks a mere hint in the wording. */
  wasThere?: boolean;
  /** The change that makes other claims false too, where `why` would differ among them. */
  cause?: Message;
  /** Further words of the page that are false for the same cause. */
  related?: Range[];
}

/** What the project makes of a claim, whatever the words around it. */
export type Verdict<Evidence = unknown> =
  | { status: 'holds'; evidence: Evidence }
  | Contradiction<Evidence>
  | { status: 'unknown'; evidence?: undefined };

export const UNKNOWN = { status: 'unknown' } as const;

/** What every kind knows of the project, with what its own `gather` adds. */
export type Facts<Own = unknown> = Own & Coverage & { project: Project; pageSet: PageSet; tree: FileTree };

/** A file or folder of the project. */
export interface Destination {
  path: string;
  line?: number;
  isFolder?: boolean;
}

/** A symbol's place is looked up only once its link is followed. */
export type LinkTarget = { to: Destination } | { symbol: string };

/** A line of a hover. */
export interface Remark {
  text: Message;
  /** Where it can be seen. */
  at?: Destination;
}

export const MOST_REMARKS = 5;

/** The project's own words, as a remark quotes them. */
export const quoted = (text: string): string => shortened(maskedName(text), 120);

export interface ClaimKind<C extends Claim = Claim, Evidence = unknown, Own = unknown> {
  /** The rule that reports it. Several kinds may share one. */
  rule: `stale-${string}`;
  /** Where such claims stand, if not on every page. */
  pagesIn?(scope: Scope): Page[];
  /**
   * A claim follows from its block and those above it alone, and has no place but its `range`, since it is kept across edits.
   * For a hover it `isThorough`, and may give more than a check would ask about.
   */
  extract(block: Block, isThorough: boolean): C[];
  /** Whether a claim that reads as history, a plan or an example is to be true all the same. */
  isMeantDespite?(stance: Stance, claim: C, role: Role): boolean;
  /** Asks the project about all the claims in one batch. */
  gather?(facts: Facts, claims: C[]): Promise<Own>;
  verify(claim: C, facts: Facts<Own>, page: Page): Verdict<Evidence> | Promise<Verdict<Evidence>>;
  /** Evidence that is dear to gather, for the few contradicted claims that nothing excuses. Gives their last verdicts, in order. */
  confirm?(
    contradicted: { claim: C; verdict: Contradiction<Evidence> }[],
    facts: Facts<Own>,
  ): Promise<Verdict<Evidence>[]>;
  /** The verdict's evidence, for a hover. A finding's sentence stands above it already. */
  describe(claim: C, verdict: Verdict<Evidence>, facts: Facts<Own>): Remark[] | Promise<Remark[]>;
  /** Where a claim that holds leads. Its words are then underlined. */
  linkOf?(claim: C, evidence: Evidence, facts: Facts<Own>): LinkTarget | undefined;
  /** Verifying one more claim starts no process, so history and plans get links too. */
  isCheap?: boolean;
  /** Words that mean the same thing wherever they stand, so that all their mentions are dead once one is. */
  nameOf?(claim: C): string | undefined;
  /** The words that a finding marks, if not the claim's range. */
  markOf?(claim: C): Range;
}
