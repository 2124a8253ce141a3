import { authorityOf, daysOf, reviewedOn } from '../../bank/authority';
import { daysBetween } from '../../base/dates';
import { message } from '../../base/message';
import { frontMatterText } from '../../markdown/frontMatter';
import { settingOf, type Problem, type Rule } from '../rule';

/** The stricter limit first: a file gets one finding. */
const LIMITS = [
  { key: 'staleness-threshold', level: 'warning' },
  { key: 'review-cycle', level: 'info' },
] as const;

export const reviewOverdue: Rule = {
  name: 'review-overdue',
  async check({ project, pages, reviews }) {
    const byPath = await reviews;
    return pages.flatMap((page): Problem[] => {
      const setting = (key: string): string | undefined => frontMatterText(page.document.frontMatter, key);
      const reviewed = reviewedOn(page.document, byPath[page.path]?.date);
      if (!reviewed || authorityOf(page.document) === 'immutable') return [];
      const age = daysBetween(reviewed, project.workspace.today);
      const passed = LIMITS.find(({ key }) => age > daysOf(setting(key)));
      if (!passed) return [];
      const { key, level } = passed;
      return [
        {
          ...settingOf(page, key),
          level,
          message: message(
            'Last reviewed {0} days ago ({1}); its {2} is {3}.',
            age,
            reviewed,
            key,
            setting(key) ?? '',
          ),
        },
      ];
    });
  },
};
