import { l10n, ThemeIcon, TreeItemCollapsibleState } from 'vscode';
import { baseName } from '../../core/base/paths';
import type { Finding } from '../../core/check/finding';
import { describeOutcome } from '../../core/upkeep/update/outcome';
import type { CheckedProject } from '../state/checkedProject';
import type { FollowUp } from '../state/followUps';
import { numberOf } from '../ui/figures';
import { openAt } from '../ui/opening';
import { translate } from '../ui/wording';
import { iconFor } from './fileRows';
import { groupRow, type Row } from './row';

/** From a hand-off until it is dismissed or expires. */
export function outcomeRows({ project, outcome }: FollowUp, owner?: string): Row[] {
  const common = { project, description: owner, contextValue: 'outcome' };
  if (!outcome) {
    const tooltip = l10n.t('Once the bank has changed and gone quiet, the outcome shows here.');
    return [
      { ...common, label: l10n.t('Waiting for your agent'), tooltip, iconPath: new ThemeIcon('watch') },
    ];
  }
  const { resolved, remaining, added, tokensBefore, tokensAfter, changes } = outcome;
  const id = `${project.root}:outcome`;
  const group = (label: string, icon: string, findings: Finding[]): Row[] =>
    groupRow(
      {
        project,
        id: `${id}:${icon}`,
        label,
        description: String(findings.length),
        iconPath: new ThemeIcon(icon),
      },
      findings.map((finding) => findingRow(project, finding, findings === resolved)),
    );
  const title = l10n.t('Show Diff');
  return [
    {
      ...common,
      id,
      label: l10n.t("Your agent's changes"),
      tooltip: translate(describeOutcome(outcome)),
      iconPath: new ThemeIcon('hubot'),
      collapsibleState: TreeItemCollapsibleState.Expanded,
      children: () => [
        ...group(l10n.t('Resolved'), 'pass', resolved),
        ...group(l10n.t('Remaining'), 'circle-large', remaining),
        ...group(l10n.t('New'), 'diff-added', added),
        {
          project,
          label: title,
          description: l10n.t('{0} → {1} tok', numberOf(tokensBefore), numberOf(tokensAfter)),
          tooltip: changes.changes.map(({ path }) => path).join('\n'),
          iconPath: new ThemeIcon('diff'),
          command: { command: 'memoryBank.showOutcome', title, arguments: [{ project }] },
        },
      ],
    },
  ];
}

function findingRow(project: CheckedProject, finding: Finding, isResolved: boolean): Row {
  const label = translate(finding.message);
  return {
    project,
    label,
    description: baseName(finding.file),
    tooltip: `${finding.file}\n${label}`,
    iconPath: isResolved ? new ThemeIcon('check') : iconFor([finding], 'info'),
    // A resolved finding's line is one of the earlier text.
    command: openAt(project.uriOf(finding.file), isResolved ? undefined : finding.line),
  };
}
