// The short phrases that rows, tooltips and the status bar are made of.
import type { Severity } from '../../core/bank/config';
import type { Report } from '../../core/check/check';
import type { Finding } from '../../core/check/finding';
import { l10n } from './wording';

type Review = Report['reviews'][string];

const DAY_MS = 24 * 60 * 60 * 1000;

export function joined(...phrases: (string | undefined)[]): string {
  return phrases.filter(Boolean).join(' · ');
}

/** Undefined where git knows nothing of the file. */
export function ageOf(review: Review | undefined): string | undefined {
  if (review?.uncommitted) return l10n.t('edited');
  if (!review?.date) return undefined;
  const midnight = new Date().setHours(0, 0, 0, 0);
  const days = Math.round((midnight - Date.parse(`${review.date}T00:00`)) / DAY_MS);
  if (days >= 730) return l10n.t('{0}y', Math.floor(days / 365));
  if (days >= 60) return l10n.t('{0}mo', Math.floor(days / 30));
  if (days >= 14) return l10n.t('{0}w', Math.floor(days / 7));
  return days > 0 ? l10n.t('{0}d', days) : l10n.t('today');
}

export function reviewOf(review: Review | undefined): string | undefined {
  if (review?.uncommitted) return l10n.t('Has text that is not committed yet.');
  if (!review?.date) return undefined;
  if (!review.commit) return l10n.t('Last reviewed on {0}.', review.date);
  return l10n.t(
    'Last reviewed on {0}. Commits to the code since then: {1}.',
    review.date,
    review.commitsSince,
  );
}

export function numberOf(count: number): string {
  return count.toLocaleString(l10n.language);
}

export function compactNumberOf(count: number): string {
  return count.toLocaleString(l10n.language, { notation: 'compact' });
}

export function timeOf(time: string): string {
  return new Date(time).toLocaleString(l10n.language, { dateStyle: 'medium', timeStyle: 'medium' });
}

/** `date` is YYYY-MM-DD. */
export function dayOf(date: string): string {
  return new Date(`${date}T12:00`).toLocaleDateString(l10n.language, { dateStyle: 'medium' });
}

export function commitsOf(count: number): string | undefined {
  if (count === 0) return undefined;
  return count === 1 ? l10n.t('1 commit') : l10n.t('{0} commits', count);
}

export function uncommittedOf(paths: string[]): string | undefined {
  return paths.length > 0 ? l10n.t('{0} uncommitted', paths.length) : undefined;
}

export function changesOf(count: number): string | undefined {
  if (count === 0) return undefined;
  return count === 1 ? l10n.t('1 change') : l10n.t('{0} changes', count);
}

export function tokensOf(count: number): string {
  return l10n.t('{0} tokens', numberOf(count));
}

export function shortTokensOf(count: number): string {
  return l10n.t('{0} tok', compactNumberOf(count));
}

/** Errors and warnings; where there are none, the findings at info level. */
function countOf(findings: Finding[]): number {
  return findings.filter(({ severity }) => severity !== 'info').length || findings.length;
}

/** Findings at info level are only likely, so they are not called problems. */
export function problemsOf(findings: Finding[]): string | undefined {
  const count = countOf(findings);
  if (count === 0) return undefined;
  if (worstOf(findings) === 'info') return count === 1 ? l10n.t('1 hint') : l10n.t('{0} hints', count);
  return count === 1 ? l10n.t('1 problem') : l10n.t('{0} problems', count);
}

export function worstOf(findings: Finding[]): Severity | undefined {
  const order = ['error', 'warning', 'info'] as const;
  return order.find((level) => findings.some(({ severity }) => severity === level));
}

/** The worst severity and the count, in the two characters that a badge holds. */
export function badgeOf(findings: Finding[]): string | undefined {
  const [worst, count] = [worstOf(findings), countOf(findings)];
  return worst && `${worst}/${count > 9 ? '9+' : count}`;
}
