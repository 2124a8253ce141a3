import type { LoadState } from '../../core/agents/status';
import type { Bank } from '../../core/bank/bank';
import { describeLoading, loadsBank, type AgentOverview } from '../../core/setup/agentOverviews';
import type { FolderState } from '../state/state';
import { agentsThatCount } from '../ui/aspects';
import { joined, shortTokensOf, tokensOf } from '../ui/figures';
import { isPassedOver, noteOnLaterFolders } from '../ui/laterFolders';
import { l10n, translate } from '../ui/wording';
import { groupRow, type Row } from './row';

const looksOf = ({
  through,
  tokens,
}: AgentOverview): Record<LoadState, { icon: string; summary: string }> => ({
  loaded: { icon: 'check', summary: joined(shortTokensOf(tokens), through[0]?.path) },
  twice: { icon: 'copy', summary: joined(l10n.t('loaded twice'), shortTokensOf(tokens)) },
  perhaps: { icon: 'question', summary: l10n.t('perhaps loaded') },
  idle: { icon: 'debug-pause', summary: l10n.t('rule not in force') },
  hidden: { icon: 'eye-closed', summary: l10n.t('hidden by an ignore file') },
  missing: { icon: 'circle-slash', summary: l10n.t('not loaded') },
});

export function agentRow(folder: FolderState, bank: Bank, overview: AgentOverview): Row {
  const { agent, state, through, tokens, packs, inUse } = overview;
  const looks = looksOf(overview);
  const shown = overview.hiding?.by ?? through[0];
  const row: Row = {
    bank: bank.dir,
    agent: agent.name,
    label: agent.title,
    description: joined(looks[state].summary, ...packs),
    tooltip: [
      translate(describeLoading(overview)),
      loadsBank(overview) && l10n.t('Each task loads about {0}, rule files included.', tokensOf(tokens)),
      packs.length > 0 && l10n.t('Add-ons: {0}', packs.join(', ')),
    ]
      .filter(Boolean)
      .join('\n'),
    icon: looks[state].icon,
    tone: inUse && state !== 'loaded' ? 'warning' : undefined,
    contextValue: state === 'loaded' ? 'agent' : 'agentToRepair',
    action: shown && { open: shown.path },
  };
  if (!isPassedOver(folder, overview)) return row;
  return {
    ...row,
    description: joined(l10n.t('reads only the first folder'), ...packs),
    tooltip: noteOnLaterFolders([folder]),
    icon: looks.idle.icon,
    tone: inUse ? 'warning' : undefined,
  };
}

/** The agents in use, or without any all of them. The others are one level down. */
export function agentRows(folder: FolderState, bank: Bank, overviews: AgentOverview[]): Row[] {
  const shown = agentsThatCount(overviews);
  const rowsOf = (some: AgentOverview[]): Row[] => some.map((overview) => agentRow(folder, bank, overview));
  const others = rowsOf(overviews.filter((overview) => !shown.includes(overview)));
  return [...rowsOf(shown), ...groupRow({ label: l10n.t('Other agents'), icon: 'ellipsis' }, others)];
}
