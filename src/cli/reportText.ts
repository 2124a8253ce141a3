import type { Severity } from '../core/bank/config';
import { inEnglish } from '../core/base/message';
import type { Finding } from '../core/check/finding';
import { oneLine, say } from './output';

export const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;

/** 12,345. `toLocaleString` would take 15 ms to load its tables. */
export const figure = (count: number): string => String(count).replace(/\B(?=(?:\d{3})+$)/g, ',');

/** `file:line:column` opens in terminals and editors. */
export function lineOf({ file, line, column, severity, message, rule, related, statement }: Finding): string {
  const more = related.length > 0 && !statement ? ` (+${counted(related.length, 'related line')})` : '';
  return oneLine(`${file}:${line}:${column}  ${severity}  ${inEnglish(message)}${more}  [${rule}]`);
}

export const failsWith = (severities: Severity[], strict = false): boolean =>
  severities.includes('error') || (strict && severities.includes('warning'));

export interface Outcome {
  output: string;
  severities: Severity[];
}

export function conclude({ output, severities }: Outcome, strict?: boolean): void {
  say(output);
  if (failsWith(severities, strict)) process.exitCode = 1;
}

export function tallyOf(severities: Severity[]): string {
  const count = (severity: Severity): number => severities.filter((each) => each === severity).length;
  const tally = [
    counted(count('error'), 'error'),
    counted(count('warning'), 'warning'),
    `${count('info')} info`,
  ];
  return tally.filter((part) => !part.startsWith('0 ')).join(', ') || 'No problems';
}
