import { l10n, ThemeColor, ThemeIcon, TreeItemCollapsibleState } from 'vscode';
import { baseName } from '../../core/base/paths';
import type { Loss } from '../../core/losses/losses';
import type { CheckedProject } from '../state/checkedProject';
import { translate } from '../ui/wording';
import type { Row } from './row';

/** Without its advice for the command line, since there is a button here. */
export function reasonOf({ reason }: Loss): string {
  return translate(reason).replace(/\s*"mb restore"[^"]*$/, '');
}

/** They stand outside the bank's rows, since the bank may be what was lost. */
export function lossRows(project: CheckedProject, losses: Loss[], owner?: string): Row[] {
  if (losses.length === 0) return [];
  const rowOf = (loss: Loss): Row => ({
    project,
    file: loss.path,
    label: baseName(loss.path),
    tooltip: reasonOf(loss),
    iconPath: new ThemeIcon('diff-removed'),
    contextValue: 'loss',
    command: {
      command: 'memoryBank.compareLoss',
      title: l10n.t('Compare'),
      arguments: [{ project, file: loss.path }],
    },
  });
  return [
    {
      project,
      id: `${project.root}:losses`,
      label: l10n.t('Lost text'),
      description: owner,
      tooltip: losses.map(reasonOf).join('\n'),
      iconPath: new ThemeIcon('warning', new ThemeColor('list.warningForeground')),
      contextValue: 'loss',
      collapsibleState: TreeItemCollapsibleState.Expanded,
      children: () => losses.map(rowOf),
    },
  ];
}
