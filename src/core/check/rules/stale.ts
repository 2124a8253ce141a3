import { indexBy } from '../../base/grouping';
import { overlaps } from '../../base/range';
import { isStale, judgeClaims } from '../../claims/judge/judge';
import { furtherMentions } from '../../claims/judge/mentions';
import { isGuessedCurrent, UNKNOWN_LANGUAGE } from '../../claims/judge/reasons';
import { KINDS } from '../../claims/kinds/kinds';
import { fixesFor } from '../fixes/staleFixes';
import type { Problem, PageRule } from '../rule';

/** One rule for each name that the kinds of claim give. */
export const STALE_RULES: PageRule[] = [...indexBy(KINDS, ({ rule }) => rule)].map(([name, kinds]) => ({
  name,
  async check(scope) {
    const problems: Problem[] = [];
    // Git searches for all the kinds at once.
    const judged = await Promise.all(
      kinds.map(async (kind) => ({ kind, ...(await judgeClaims(kind, scope)) })),
    );
    for (const { kind, facts, judgements } of judged) {
      const earlier = [...problems];
      const mentions = furtherMentions(kind, judgements, scope.pages);
      for (const judgement of judgements.filter(isStale)) {
        const { page: file, claim, verdict, demotions } = judgement;
        const range = kind.markOf?.(claim) ?? claim.range;
        if (earlier.some((other) => other.file === file && overlaps(other.range, range))) continue;
        const isDemoted = demotions.length > 0;
        // Proof is enough for a warning. A line that may yet be history is not rewritten unasked.
        const mayRewrite =
          !isDemoted && claim.excuses.length === 0 && !isGuessedCurrent(claim.block, file.role);
        problems.push({
          file,
          range,
          level: isDemoted ? 'likely' : 'warning',
          isUnread: demotions.includes(UNKNOWN_LANGUAGE),
          message: verdict.why,
          cause: verdict.cause ?? (verdict.wasThere ? verdict.why : undefined),
          related: [
            ...(verdict.related ?? []).map((range) => ({ file, range })),
            ...(mentions.get(judgement) ?? []).map(({ page, range }) => ({ file: page, range })),
          ],
          fixes: fixesFor(kind, { ...verdict, claim, page: file, facts }).map((fix) =>
            mayRewrite ? fix : { ...fix, safe: false },
          ),
        });
      }
    }
    return problems;
  },
}));
