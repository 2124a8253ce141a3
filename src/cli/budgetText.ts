import { GROWTH_DAYS, type Budget } from '../core/agents/budget/budget';
import { cautionsAbout } from '../core/agents/budget/load';
import { inEnglish } from '../core/base/message';
import { oneLine } from './output';
import { figure } from './reportText';

const PARTS_SHOWN = 5;

function growthOf({ total, before }: Budget, what: string): string {
  if (!before) return `Growth in ${GROWTH_DAYS} days: not known, as git has no ${what} that old.`;
  const change = total - before.total;
  if (change === 0) return `Growth in ${GROWTH_DAYS} days: none.`;
  const signed = (count: number): string => (change > 0 ? '+' : '-') + figure(Math.abs(count));
  const share = before.total > 0 ? ` (${signed(Math.round((100 * change) / before.total))}%)` : '';
  return `Growth in ${GROWTH_DAYS} days: ${signed(change)} tokens${share}, from ${figure(before.total)} on ${before.date}.`;
}

/** Without a bank's folder, it is the budget of the instruction files. */
export function budgetRows(dir: string | undefined, budget: Budget): string[] {
  const { total, limit, parts } = budget;
  const isOfBank = dir !== undefined;
  const rest = parts.length > PARTS_SHOWN + 1 ? parts.slice(PARTS_SHOWN) : [];
  const row = (tokens: number, name: string): string => `${figure(tokens).padStart(9)}  ${oneLine(name)}`;
  const restTokens = rest.reduce((sum, { tokens }) => sum + tokens, 0);
  return [
    `${isOfBank ? dir || '.' : 'Instruction files'}: each task loads about ${figure(total)} tokens, ${Math.round((100 * total) / limit)}% of the budget of ${figure(limit)}.`,
    ...parts
      .slice(0, parts.length - rest.length)
      .map(({ path, tokens, kind }) => row(tokens, kind === 'rules' && isOfBank ? `${path} (rules)` : path)),
    ...(rest.length > 0 ? [row(restTokens, `${rest.length} more files`)] : []),
    ...cautionsAbout(budget).map(inEnglish),
    growthOf(budget, isOfBank ? 'bank' : 'rules'),
    ...(total > limit
      ? [
          `Over the budget.${isOfBank ? ' "mb clean" archives old entries, and "mb clean --split" also moves sections to topics.' : ''}`,
        ]
      : []),
  ];
}
