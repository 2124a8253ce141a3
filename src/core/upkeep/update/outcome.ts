import { pageFilesOf } from '../../agents/pages/pages';
import { message, type Message } from '../../base/message';
import { changeBetween } from '../../changes/editsBetween';
import type { ChangePlan, FileChange } from '../../changes/plan';
import type { Finding } from '../../check/finding';
import { compareFindings, type Report } from '../../check/report';
import { describeVerification } from '../../check/verification';

/** What an update did to the bank. */
export interface Outcome {
  resolved: Finding[];
  remaining: Finding[];
  added: Finding[];
  tokensBefore: number;
  tokensAfter: number;
  /** How much of the bank is verified now. */
  verification: Message;
  /** For showing the diff only: these changes have happened. */
  changes: ChangePlan;
}

/** The agents' set-up is no part of an update. */
export const isAboutBank = ({ rule }: Finding): boolean => rule !== 'not-loaded' && rule !== 'loaded-twice';

const textsOf = (report: Report): Map<string, string> =>
  new Map(pageFilesOf(report).flatMap(({ path, document }) => (document ? [[path, document.text]] : [])));

function changesBetween(before: Map<string, string>, after: Map<string, string>): FileChange[] {
  return [...new Set([...before.keys(), ...after.keys()])].flatMap(
    (path) => changeBetween(path, before.get(path), after.get(path)) ?? [],
  );
}

export function outcomeOf(before: Report, after: Report): Outcome {
  const aboutBank = (report: Report): Report => ({
    ...report,
    findings: report.findings.filter(isAboutBank),
  });
  const tokensOf = ({ banks }: Report): number => banks.reduce((sum, { tokens }) => sum + tokens, 0);
  return {
    ...compareFindings(aboutBank(before), aboutBank(after)),
    tokensBefore: tokensOf(before),
    tokensAfter: tokensOf(after),
    verification: describeVerification(after.assessments),
    changes: {
      title: message('Update Memory Bank'),
      changes: changesBetween(textsOf(before), textsOf(after)),
      notes: [],
    },
  };
}

export function describeOutcome(outcome: Outcome): Message {
  const { resolved, remaining, added, tokensBefore, tokensAfter, verification } = outcome;
  const tally = message(
    'Findings: {0} resolved, {1} remaining, {2} new. Tokens in the bank: {3} before, {4} after.',
    resolved.length,
    remaining.length,
    added.length,
    tokensBefore,
    tokensAfter,
  );
  return message('{0} {1}', tally, verification);
}
