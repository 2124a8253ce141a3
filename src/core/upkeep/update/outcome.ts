import { indexBy } from '../../base/grouping';
import { message, type Message } from '../../base/message';
import { changeBetween } from '../../changes/editsBetween';
import type { ChangePlan, FileChange } from '../../changes/plan';
import type { Report } from '../../check/check';
import type { Finding } from '../../check/finding';

/** What an update did to the bank. */
export interface Outcome {
  resolved: Finding[];
  remaining: Finding[];
  added: Finding[];
  tokensBefore: number;
  tokensAfter: number;
  /** For showing the diff only: these changes have happened. */
  changes: ChangePlan;
}

/** The agents' set-up is no part of an update. */
export const isAboutBank = ({ rule }: Finding): boolean => rule !== 'not-loaded' && rule !== 'loaded-twice';

/** Lines move and counts grow during an update, so a finding is known by its file and what it names. */
function identityOf({ rule, file, message: { template, args } }: Finding): string {
  return JSON.stringify([rule, file, template, args.filter((arg) => typeof arg === 'string').slice(0, 1)]);
}

function textsOf({ banks }: Report): Map<string, string> {
  return new Map(
    banks
      .flatMap(({ files }) => files)
      .flatMap(({ path, document }) => (document ? [[path, document.text]] : [])),
  );
}

function changesBetween(before: Map<string, string>, after: Map<string, string>): FileChange[] {
  return [...new Set([...before.keys(), ...after.keys()])].flatMap(
    (path) => changeBetween(path, before.get(path), after.get(path)) ?? [],
  );
}

export function outcomeOf(before: Report, after: Report): Outcome {
  const now = after.findings.filter(isAboutBank);
  const unmatched = indexBy(before.findings.filter(isAboutBank), identityOf);
  const remaining = now.filter((finding) => unmatched.get(identityOf(finding))?.pop());
  const tokensOf = ({ banks }: Report): number => banks.reduce((sum, { tokens }) => sum + tokens, 0);
  return {
    resolved: [...unmatched.values()].flat(),
    remaining,
    added: now.filter((finding) => !remaining.includes(finding)),
    tokensBefore: tokensOf(before),
    tokensAfter: tokensOf(after),
    changes: {
      title: message('Update Memory Bank'),
      changes: changesBetween(textsOf(before), textsOf(after)),
      notes: [],
    },
  };
}

export function describeOutcome({ resolved, remaining, added, tokensBefore, tokensAfter }: Outcome): Message {
  return message(
    'Findings: {0} resolved, {1} remaining, {2} new. Tokens in the bank: {3} before, {4} after.',
    resolved.length,
    remaining.length,
    added.length,
    tokensBefore,
    tokensAfter,
  );
}
