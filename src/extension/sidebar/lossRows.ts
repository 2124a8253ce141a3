import { baseName } from '../../core/base/paths';
import type { Loss } from '../../core/losses/losses';
import { l10n, translate } from '../ui/wording';
import { groupRow, type Row } from './row';

export const reasonOf = ({ reason }: Loss): string => translate(reason);

/** They stand outside the bank's rows, since the bank may be what was lost. */
export function lossRows(losses: Loss[], owner?: string): Row[] {
  return groupRow(
    {
      label: l10n.t('Lost text'),
      description: owner,
      tooltip: losses.map(reasonOf).join('\n'),
      icon: 'warning',
      tone: 'warning',
      contextValue: 'loss',
      startsOpen: true,
    },
    losses.map((loss) => ({
      key: loss.path,
      file: loss.path,
      label: baseName(loss.path),
      tooltip: reasonOf(loss),
      icon: 'diff-removed',
      contextValue: 'loss',
      action: { command: 'memoryBank.compareLoss', on: { file: loss.path } },
    })),
  );
}
