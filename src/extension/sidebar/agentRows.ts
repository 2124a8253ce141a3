import { l10n, ThemeColor, ThemeIcon } from 'vscode';
import type { LoadState } from '../../core/agents/status';
import type { Bank } from '../../core/bank/bank';
import { describeLoading, loadsBank, type AgentOverview } from '../../core/setup/agentOverviews';
import type { CheckedProject } from '../state/checkedProject';
import { joined, shortTokensOf, tokensOf } from '../ui/figures';
import { openAt } from '../ui/opening';
import { translate } from '../ui/wording';
import { isPassedOver, noteOnLaterFolders } from './laterFolders';
import { groupRow, type Row } from './row';

const WARNING = new ThemeColor('list.warningForeground');

const ICONS: Record<LoadState, string> = {
  loaded: 'check',
  twice: 'copy',
  perhaps: 'question',
  idle: 'debug-pause',
  missing: 'circle-slash',
};

export function loadSummaryOf({ state, through: [first], tokens }: AgentOverview): string {
  switch (state) {
    case 'loaded':
      return joined(shortTokensOf(tokens), first?.path);
    case 'twice':
      return joined(l10n.t('loaded twice'), shortTokensOf(tokens));
    case 'perhaps':
      return l10n.t('perhaps loaded');
    case 'idle':
      return l10n.t('rule not in force');
    case 'missing':
      return l10n.t('not loaded');
  }
}

function agentRow(project: CheckedProject, bank: Bank, overview: AgentOverview): Row {
  const {
    agent,
    state,
    through: [first],
    tokens,
    packs,
    inUse,
  } = overview;
  const row: Row = {
    project,
    bank: bank.dir,
    agent: agent.name,
    label: agent.title,
    description: joined(loadSummaryOf(overview), ...packs),
    tooltip: [
      translate(describeLoading(overview)),
      loadsBank(overview) && l10n.t('Each task loads about {0}, rule files included.', tokensOf(tokens)),
      packs.length > 0 && l10n.t('Packs: {0}', packs.join(', ')),
    ]
      .filter(Boolean)
      .join('\n'),
    iconPath: new ThemeIcon(ICONS[state], inUse && state !== 'loaded' ? WARNING : undefined),
    contextValue: state === 'loaded' ? 'agent' : 'agentToRepair',
    command: first && openAt(project.uriOf(first.path)),
  };
  if (!isPassedOver(project, overview)) return row;
  return {
    ...row,
    description: joined(l10n.t('reads only the first folder'), ...packs),
    tooltip: noteOnLaterFolders([project]),
    iconPath: new ThemeIcon(ICONS.idle, inUse ? WARNING : undefined),
  };
}

/** The agents in use, or without any all of them. The others are one level down. */
export function agentRows(project: CheckedProject, bank: Bank, overviews: AgentOverview[]): Row[] {
  const id = `${project.root}:${bank.dir}:agents`;
  const inUse = overviews.filter((overview) => overview.inUse);
  const shown = inUse.length > 0 ? inUse : overviews;
  const loading = shown.filter((overview) => loadsBank(overview) && !isPassedOver(project, overview)).length;
  const isIdle = (overview: AgentOverview): boolean =>
    overview.state === 'idle' || isPassedOver(project, overview);
  const rowsOf = (some: AgentOverview[]): Row[] => some.map((overview) => agentRow(project, bank, overview));
  const others = groupRow(
    { project, id: `${id}:others`, label: l10n.t('Other agents'), iconPath: new ThemeIcon('ellipsis') },
    rowsOf(overviews.filter((overview) => !shown.includes(overview))),
  );
  return groupRow(
    {
      project,
      id,
      label: l10n.t('Agents'),
      description:
        loading === 0
          ? l10n.t('none loads the bank')
          : l10n.t('{0} of {1} load the bank', loading, shown.length),
      tooltip: l10n.t("Judged from the project's rule files. A global rule may load the bank too."),
      iconPath: new ThemeIcon('hubot', inUse.some(isIdle) ? WARNING : undefined),
      contextValue: 'agents',
    },
    [...rowsOf(shown), ...others],
  );
}
