import { baseName } from '../../core/base/paths';
import type { Finding } from '../../core/check/finding';
import { describeOutcome } from '../../core/upkeep/update/outcome';
import type { FolderState } from '../state/state';
import { numberOf } from '../ui/figures';
import { l10n, translate } from '../ui/wording';
import { iconFor } from './fileRows';
import { groupRow, type Row } from './row';

export function outcomeRows({ followUp }: FolderState, owner?: string): Row[] {
  if (!followUp) return [];
  const { outcome, next } = followUp;
  const onward: Row[] = next
    ? [
        {
          key: 'next',
          label: translate(next),
          icon: 'arrow-right',
          action: { command: 'memoryBank.goOn', on: {} },
        },
      ]
    : [];
  const common = { description: owner, contextValue: 'outcome' };
  if (!outcome) {
    const tooltip = l10n.t('Once your agent has written and gone quiet, the outcome shows here.');
    return [
      {
        ...common,
        label: l10n.t('Waiting for your agent'),
        tooltip,
        icon: 'watch',
        startsOpen: true,
        children: onward,
      },
    ];
  }
  const { resolved, remaining, added, tokensBefore, tokensAfter, changes } = outcome;
  const group = (label: string, icon: string, findings: Finding[]): Row[] =>
    groupRow(
      { label, description: String(findings.length), icon },
      findings.map((finding) => findingRow(finding, findings === resolved)),
    );
  const verified = translate(outcome.verification);
  const diff: Row = {
    label: l10n.t('Show Diff'),
    description: l10n.t('{0} → {1} tok', numberOf(tokensBefore), numberOf(tokensAfter)),
    tooltip: changes.changes.map(({ path }) => path).join('\n'),
    icon: 'diff',
    action: { command: 'memoryBank.showOutcome', on: {} },
  };
  return [
    {
      ...common,
      label: l10n.t("Your agent's changes"),
      tooltip: translate(describeOutcome(outcome)),
      icon: 'hubot',
      startsOpen: true,
      children: [
        ...group(l10n.t('Resolved'), 'pass', resolved),
        ...group(l10n.t('Remaining'), 'circle-large', remaining),
        ...group(l10n.t('New'), 'diff-added', added),
        ...(changes.changes.length > 0 ? [diff] : []),
        { key: 'verification', label: verified, tooltip: verified, icon: 'verified' },
        ...onward,
      ],
    },
  ];
}

function findingRow(finding: Finding, isResolved: boolean): Row {
  const label = translate(finding.message);
  return {
    label,
    description: baseName(finding.file),
    tooltip: `${finding.file}\n${label}`,
    ...(isResolved ? { icon: 'check' } : iconFor([finding], 'info')),
    // A resolved finding's line is one of the earlier text.
    action: { open: finding.file, line: isResolved ? undefined : finding.line },
  };
}
