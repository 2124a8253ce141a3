// How much was checked, which every view says with its word of all clear.
import { describeVerification } from '../../core/check/verification';
import { countsOf, type Assessment } from '../../core/verdicts/assessment';
import { l10n, translate } from './wording';

/** Undefined where there is nothing to verify. */
export function verifiedOf(assessments: Assessment[]): string | undefined {
  const { verified, statements } = countsOf(assessments);
  return statements > 0 ? l10n.t('{0} of {1} verified', verified, statements) : undefined;
}

export const verificationOf = (assessments: Assessment[]): string =>
  translate(describeVerification(assessments));
