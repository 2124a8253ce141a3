/** A line of a file, a file or folder that exists, or a name that no source file holds or bears. */
export type Citation = { path: string; quote?: string } | { absent: string };

interface Needs {
  why?: true;
  /** The evidence must include this. */
  evidence?: 'any' | 'quote' | 'absent';
}

/** What an agent can answer. */
export const ANSWERS = {
  holds: { evidence: 'any' },
  wrong: { why: true, evidence: 'quote' },
  done: { why: true, evidence: 'quote' },
  doubtful: { why: true, evidence: 'any' },
  unsupported: { why: true, evidence: 'absent' },
  open: { evidence: 'absent' },
  skip: {},
} as const satisfies Record<string, Needs>;

/** `confirmed` is the user's "This is right". It needs nothing, and no agent's verdict replaces it. */
export type VerdictName = keyof typeof ANSWERS | 'confirmed';

export const NEEDS: Record<VerdictName, Needs> = { ...ANSWERS, confirmed: {} };

/** The verdict on a statement, as it is stored. */
export interface StatementVerdict {
  id: string;
  verdict: VerdictName;
  why?: string;
  replacement?: string;
  evidence?: Citation[];
}

export const LIMITS = { why: 400, replacement: 4000, citations: 10, quote: 500, absent: 100 };

export const hasQuote = (citation: Citation): citation is { path: string; quote: string } =>
  'path' in citation && citation.quote !== undefined;

/** What a verdict needs and does not have. */
export function lackOf({ verdict, why, evidence = [] }: StatementVerdict): Needs['evidence'] | 'why' {
  const needs = NEEDS[verdict];
  const has = {
    any: evidence.length > 0,
    quote: evidence.some(hasQuote),
    absent: evidence.some((citation) => 'absent' in citation),
  };
  if (needs.why && !why) return 'why';
  return needs.evidence && !has[needs.evidence] ? needs.evidence : undefined;
}
