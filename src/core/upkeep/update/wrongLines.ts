// The findings that an update asks the agent to correct, in an order that its edits do not change.
import { compareText, indexBy } from '../../base/grouping';
import { inEnglish } from '../../base/message';
import { withoutSecrets } from '../../base/secrets/mask';
import { sha256Of } from '../../base/sha256';
import type { Finding } from '../../check/finding';
import { identityOf, type Report } from '../../check/report';
import { isAboutBank } from './outcome';
import { AGE_RULES } from './reviewed';

/** The file ages have a list of their own, and changed evidence is for the verify step. */
const NOT_WRONG = [...AGE_RULES, 'evidence-changed'];
const LINES_NAMED = 8;

/** Findings of one rule that mark the same words of one file. */
export interface WrongLine {
  /** Sorts by bank, with the hints last. It holds no line number or count, so it outlasts edits to other lines. */
  key: string;
  findings: Finding[];
}

export const KEY = /^\d{3}[\da-f]{11}$/;

const keyOf = (bank: number, rest: string): string => String(bank).padStart(3, '0') + rest.padEnd(11, '0');

/** It sorts before each finding of the bank with that index. */
export const startOf = (bank: number): string => keyOf(bank, '');

export function wrongLinesOf(report: Report, bank: number): WrongLine[] {
  const owners = new Map(
    report.banks.flatMap(({ files }, at) => files.map(({ path }) => [path, at] as const)).reverse(),
  );
  const own = report.findings
    .filter(isAboutBank)
    .filter(({ file, rule }) => (owners.get(file) ?? 0) === bank && !NOT_WRONG.includes(rule));
  const groups = indexBy(own, (finding) => {
    const [file, words] = [sha256Of(finding.file), sha256Of(withoutSecrets(identityOf(report, finding)))];
    return keyOf(bank, `${finding.severity === 'info' ? 2 : 1}${file.slice(0, 4)}${words.slice(0, 6)}`);
  });
  return [...groups].map(([key, findings]) => ({ key, findings })).sort((a, b) => compareText(a.key, b.key));
}

/** One row for each thing that is said of a file, in reading order. */
export function rowsOf(findings: Finding[]): string[] {
  const isHint = ({ severity }: Finding): number => Number(severity === 'info');
  const inOrder = findings.toSorted(
    (a, b) => isHint(a) - isHint(b) || compareText(a.file, b.file) || a.line - b.line,
  );
  const saidOf = (finding: Finding): string =>
    `${isHint(finding) ? '(perhaps) ' : ''}${inEnglish(finding.message)}`;
  return [...indexBy(inOrder, (finding) => `${finding.file}\n${saidOf(finding)}`).values()].flatMap(
    (alike) => {
      const [first] = alike;
      const lines = [...new Set(alike.map(({ line }) => line))];
      const others = lines.length > LINES_NAMED ? ` (and ${lines.length - LINES_NAMED} more like them)` : '';
      return first
        ? [`${first.file}:${lines.slice(0, LINES_NAMED).join(',')}${others} ${saidOf(first)}`]
        : [];
    },
  );
}
