import { GROWTH_DAYS, type Budget } from '../../core/agents/budget/budget';
import { cautionsAbout } from '../../core/agents/budget/load';
import type { Bank } from '../../core/bank/bank';
import { isInside, relativePath } from '../../core/base/paths';
import { joined, shortTokensOf, tokensOf } from '../ui/figures';
import { l10n, translate } from '../ui/wording';
import { folded, type Row } from './row';

const LARGEST_SHOWN = 8;

export function budgetRows(bank: Bank | undefined, budget: Budget): Row[] {
  const { total, parts } = budget;
  if (total === 0) return [];
  const partRows = parts.map(({ path, tokens, kind }) => ({
    label: bank && isInside(bank.dir, path) ? relativePath(bank.dir, path) : path,
    description: joined(percentOf(tokens / total), shortTokensOf(tokens)),
    tooltip: joined(path, kind === 'rules' ? l10n.t('agent rules') : undefined, tokensOf(tokens)),
    icon: kind === 'rules' ? 'law' : 'file',
    action: { open: path },
  }));
  const cautionRows = cautionsAbout(budget)
    .map(translate)
    .map((label) => ({ label, tooltip: label, icon: 'warning' }));
  return [...cautionRows, ...growthRows(budget), ...folded(partRows, LARGEST_SHOWN)];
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
