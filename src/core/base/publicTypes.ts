// The library's types. They ship as they stand, so this file imports nothing.

/** How much of what the pages say was checked against the code. */
export interface VerificationCounts {
  statements: number;
  /** A model has cited code for them that is still there, or the user has marked them as right. */
  verified: number;
  /** By a verdict or by a rule. */
  wrong: number;
  /** Never judged, or their evidence has changed. */
  due: number;
}

/** Scripts rely on this shape: keys may be added, but none renamed or removed. */
export interface CheckResult {
  version: 1;
  banks: { dir: string; layout: string; tokens: number }[];
  /** The rules, skills and commands that were checked, and what they import. */
  instructionFiles: { file: string; tokens: number }[];
  /** Paths are relative to the project root. Lines and columns start at 1; columns count UTF-16 units. */
  findings: {
    rule: string;
    severity: 'error' | 'warning' | 'info';
    file: string;
    line: number;
    column: number;
    endLine: number;
    endColumn: number;
    message: string;
    /** The id of one of `causes`. */
    cause?: string;
    related: { file: string; line: number }[];
    fixes: { title: string; safe: boolean }[];
  }[];
  /** Only where several findings have one cause, such as an upgrade or a move. */
  causes?: { id: string; message: string }[];
  verification: VerificationCounts;
  /** Only with `--since`: the statements whose evidence the change broke, or that are unverified and name what it changed. */
  touched?: {
    id: string;
    file: string;
    line: number;
    endLine: number;
    text: string;
    reason: 'evidence-changed' | 'names-change';
    message: string;
  }[];
  /** What could not be checked. */
  notices: string[];
}
