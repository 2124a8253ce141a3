import { authorityOf } from '../../bank/authority';
import { configOf } from '../../bank/config';
import { isJournal } from '../../bank/roles';
import { message } from '../../base/message';
import { shortId } from '../../project/history';
import { titleOf, type Problem, type Rule } from '../rule';

/** How many times more commits it takes before a file about the design or the purpose is likely to be behind. */
const PATIENCE: Partial<Record<string, number>> = { patterns: 5, tech: 5, product: 20, brief: 20 };

export const behindCode: Rule = {
  name: 'behind-code',
  async check({ project, pages, reviews }) {
    const [{ behindAfterCommits }, byPath] = await Promise.all([configOf(project), reviews]);
    return pages.flatMap((page): Problem[] => {
      const { commit, commitsSince = 0 } = byPath[page.path] ?? {};
      const isFixed = authorityOf(page.document) === 'immutable';
      if (!page.core || !commit || isFixed || commitsSince < behindAfterCommits * (PATIENCE[page.role] ?? 1))
        return [];
      return [
        {
          ...titleOf(page),
          level: isJournal(page.role) ? 'warning' : 'info',
          message: message(
            'The code has changed in {0} commits since this file was last reviewed, in {1} ({2}).',
            commitsSince,
            shortId(commit),
            commit.date,
          ),
        },
      ];
    });
  },
};
