import { GROWTH_DAYS, type Budget } from '../../core/agents/budget/budget';
import { cautionsAbout } from '../../core/agents/budget/load';
import type { Bank } from '../../core/bank/bank';
import { isInside, relativePath } from '../../core/base/paths';
import { compactNumberOf, joined, numberOf, shortTokensOf, tokensOf } from '../ui/figures';
import { l10n, translate } from '../ui/wording';
import { groupRow, limited, type Row } from './row';

const LARGEST_SHOWN = 8;

/** None where a task loads nothing. */
export function budgetRows(bank: Bank | undefined, budget: Budget): Row[] {
  const { total, limit, parts } = budget;
  if (total === 0) return [];
  const isOver = total > limit;
  const partRows = limited(
    parts,
    ({ path, tokens, kind }) => ({
      label: bank && isInside(bank.dir, path) ? relativePath(bank.dir, path) : path,
      description: joined(percentOf(tokens / total), shortTokensOf(tokens)),
      tooltip: joined(path, kind === 'rules' ? l10n.t('agent rules') : undefined, tokensOf(tokens)),
      icon: kind === 'rules' ? 'law' : 'file',
      action: { open: path },
    }),
    LARGEST_SHOWN,
  );
  const cautionRows = cautionsAbout(budget)
    .map(translate)
    .map((label) => ({ label, tooltip: label, icon: 'warning' }));
  return groupRow(
    {
      key: 'budget',
      label: isOver ? l10n.t('Over budget') : l10n.t('Budget'),
      description: l10n.t('{0} of {1} tok per task', compactNumberOf(total), compactNumberOf(limit)),
      tooltip: l10n.t(
        'Each task loads about {0} tokens, rule files included. The budget is {1}: "budget" in .memorybank.json sets it.',
        numberOf(total),
        numberOf(limit),
      ),
      icon: 'dashboard',
      tone: isOver ? 'warning' : undefined,
      contextValue: isOver && bank ? 'overBudget' : 'budget',
    },
    [...cautionRows, ...growthRows(budget), ...partRows],
  );
}

function percentOf(share: number): string {
  return share < 0.01 ? '<1%' : `${Math.round(100 * share)}%`;
}

function growthRows({ total, before }: Budget): Row[] {
  if (!before || before.total === total) return [];
  const hasGrown = total > before.total;
  const change = `${hasGrown ? '+' : '−'}${shortTokensOf(Math.abs(total - before.total))}`;
  return [
    {
      key: 'growth',
      label: l10n.t('{0} in {1} days', change, GROWTH_DAYS),
      tooltip: l10n.t('On {0}, each task loaded about {1}.', before.date, tokensOf(before.total)),
      icon: hasGrown ? 'arrow-up' : 'arrow-down',
    },
  ];
}
