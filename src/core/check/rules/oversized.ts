import { DEFAULT_BUDGET, loadOf, type Load } from '../../agents/budget/load';
import { findInstructions } from '../../agents/pages/instructionFiles';
import { readablePagesOf } from '../../bank/bank';
import { isJournal } from '../../bank/roles';
import { message, withRemedy } from '../../base/message';
import {
  titleOf,
  type BankPage,
  type InstructionScope,
  type Place,
  type TextFile,
  type Problem,
  type Rule,
} from '../rule';

/** The bank still fits, but a page that grows with every task has taken a quarter of the budget. */
function overgrownPages(pages: BankPage[], { total, limit, parts }: Load): Problem[] {
  // A small budget says nothing of what one page may hold.
  const threshold = Math.floor(Math.max(limit, DEFAULT_BUDGET) / 4);
  return parts.flatMap(({ path, tokens }): Problem[] => {
    const page =
      tokens > threshold && pages.find((each) => each.path === path && each.core && isJournal(each.role));
    if (!page) return [];
    const reason = withRemedy(
      message(
        'This page alone adds about {0} tokens to each task, over the {1} that one page should take.',
        tokens,
        threshold,
      ),
      { job: 'compact', advice: `"mb clean --budget ${total - (tokens - threshold)}" archives old entries.` },
    );
    return [{ ...titleOf(page), level: 'likely', message: reason }];
  });
}

/** The title of the largest part that is a page. */
const placeOf = ({ parts }: Load, files: TextFile[]): Place[] =>
  parts
    .flatMap((part) => files.filter(({ path }) => path === part.path))
    .slice(0, 1)
    .map(titleOf);

export const oversized: Rule = {
  name: 'oversized',
  async check({ project, bank, pages }) {
    const load = await loadOf(project, bank);
    const { total, limit, parts } = load;
    const [largest] = parts;
    if (total <= limit || !largest) return overgrownPages(pages, load);
    const files = [...pages, ...readablePagesOf(await findInstructions(project, [bank]))];
    const reason = withRemedy(
      message(
        'Each task loads about {0} tokens, over the budget of {1}. The largest part is {2}, with {3}.',
        total,
        limit,
        largest.path,
        largest.tokens,
      ),
      { job: 'compact', advice: '"mb clean --split" archives old entries and moves sections to topics.' },
    );
    return placeOf(load, files).map((place) => ({ ...place, level: 'warning', message: reason }));
  },
};

/** A bank's budget takes in the rules, so this is for a project that has none. */
export const oversizedRules: Rule<InstructionScope> = {
  name: oversized.name,
  async check({ project, pageSet, pages, banks }) {
    if (banks.length > 0) return [];
    const load = await loadOf(project, pageSet);
    const { total, limit, parts } = load;
    const [largest] = parts;
    if (total <= limit || !largest) return [];
    const reason = message(
      'Each task loads about {0} tokens, over the budget of {1}. The largest part is {2}, with {3}. Move what only some tasks need into a skill, or a rule for those files.',
      total,
      limit,
      largest.path,
      largest.tokens,
    );
    return placeOf(load, pages).map((place) => ({ ...place, level: 'warning', message: reason }));
  },
};
