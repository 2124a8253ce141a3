// The library's types. They ship as they stand, so this file imports nothing.

/** Scripts rely on this shape: keys may be added, but none renamed or removed. */
export interface CheckResult {
  version: 1;
  banks: { dir: string; layout: string; tokens: number }[];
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
    related: { file: string; line: number }[];
    fixes: { title: string; safe: boolean }[];
  }[];
  /** What could not be checked. */
  notices: string[];
}
