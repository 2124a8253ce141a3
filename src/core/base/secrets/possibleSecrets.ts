import { holdsSecret } from './mask';

/** Broader than the rule on purpose: a false match only keeps a sentence out of a new bank or a brief. */
const SIGNS_OF_A_SECRET = [
  /\b(?:AKIA|ASIA)[A-Z0-9]{16}/,
  /\b(?:gh[pousr]_|github_pat_|glpat-|xox[a-z]-|sk-|[sr]k_(?:live|test)_|npm_|hf_|pypi-|whsec_|AIza|SG\.)[\w-]{12,}/,
  /\beyJ[\w-]{8,}\./,
  /PRIVATE KEY/,
  /:\/\/[^\s/@]+@/,
  /hooks\.slack\.com\/|\/api\/webhooks\//,
  /\bBearer\s+[\w.~+/-]*\d/,
  /(?:passw(?:or)?d|passphrase|pwd|secret|token|(?:api|access|private)[ _-]?key|パスワード|密[码钥])[\w"'`*]{0,30}\s*(?:[=：]|:\s*\S*[\d"'`])/i,
  /\b(?:passw(?:or)?d|passphrase)\W{0,3}(?::|(?:is|to)\b)/i,
  /\b(?:passw(?:or)?d|secret|token|key)\s+(?:is\s+|to\s+)?\S*\d\S{5,}/i,
  /(?:パスワード|密[码钥])[はを是为]/,
];

export function mayHoldSecret(text: string): boolean {
  if (holdsSecret(text)) return true;
  const longRuns = text.match(/[A-Za-z0-9+]{24,}/g) ?? [];
  return SIGNS_OF_A_SECRET.some((shape) => shape.test(text)) || longRuns.some((run) => /\d.*\d/.test(run));
}
