import type { Aspect } from '../../core/setup/standing/aspects';
import type { Overview } from '../state/overview';
import { aspectsOf } from '../ui/aspects';
import { headlineFor, ICONS, wordsOf, type Headline, type Scope } from '../ui/standing';
import { verificationOf } from '../ui/verification';
import { l10n } from '../ui/wording';
import { agentRows } from './agentRows';
import { budgetRows } from './budgetRows';
import type { Row } from './row';
import { touchedRows } from './statementRows';
import { unrecordedRows } from './unrecordedRows';

const looksOf = (level: Headline['level']): Pick<Row, 'icon' | 'tone'> => ({
  icon: ICONS[level],
  tone: level === 'open' ? undefined : level,
});

/** The tooltip repeats it for a sidebar that is too narrow. */
export function headlineRow(headline: Headline, key = 'headline'): Row {
  const label = wordsOf(headline);
  const { level, next } = headline;
  // It has to look like something to do, and not like a fifth figure.
  const looks =
    level === 'open' && next ? ({ icon: 'arrow-circle-right', tone: 'link' } as const) : looksOf(level);
  return { key, label, tooltip: label, ...looks, action: next?.action };
}

function detailsOf(scope: Scope, overview: Partial<Overview>): Record<Aspect, Row[]> {
  const { folder, bank, assessments } = scope;
  const { named, unrecorded, budget, agents } = overview;
  const history = { command: 'memoryBank.showHistory', on: {} };
  return {
    true: [
      ...(named ? touchedRows(assessments, named) : []),
      ...(bank && unrecorded ? unrecordedRows(folder, bank, unrecorded) : []),
    ],
    small: budget ? budgetRows(bank, budget) : [],
    intact: bank ? [{ label: l10n.t('Earlier versions…'), icon: 'history', action: history }] : [],
    loaded: bank && agents ? agentRows(folder, bank, agents) : [],
  };
}

/** Each opens to what is to be done about it, and then to its details. */
export function aspectRows(scope: Scope, overview: Partial<Overview> = {}): Row[] {
  const details = detailsOf(scope, overview);
  return aspectsOf(scope, overview).map(({ aspect, label, figure, meaning, level, concerns }) => ({
    key: aspect,
    label,
    description: figure,
    tooltip: [meaning, aspect === 'true' ? verificationOf(scope.assessments) : figure].join('\n'),
    ...looksOf(level),
    bank: scope.bank?.dir,
    contextValue: aspect === 'loaded' && scope.bank ? 'agents' : undefined,
    children: [
      ...concerns.map((concern) => headlineRow(headlineFor(scope, concern), `concern ${concern.rank}`)),
      ...details[aspect],
    ],
  }));
}
