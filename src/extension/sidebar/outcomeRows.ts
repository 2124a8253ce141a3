import { baseName } from '../../core/base/paths';
import type { Finding } from '../../core/check/finding';
import { describeOutcome } from '../../core/upkeep/update/outcome';
import type { FolderState } from '../state/state';
import { joined, numberOf } from '../ui/figures';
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
  if (!outcome) return [waitingRow(followUp, onward, owner)];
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
      description: owner,
      contextValue: 'outcome',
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

function waitingRow(
  { awaited, usersPart }: NonNullable<FolderState['followUp']>,
  onward: Row[],
  owner?: string,
): Row {
  const label = l10n.t('Waiting for your agent');
  const what = awaited && translate(awaited);
  // A model of the editor needs nothing from the user, and has no request to paste.
  const steps: Row[] = usersPart
    ? [
        { key: 'usersPart', label: usersPart, tooltip: usersPart, icon: 'account' },
        {
          label: l10n.t('Copy the request again'),
          icon: 'copy',
          action: { command: 'memoryBank.copyRequest', on: {} },
        },
      ]
    : [];
  const stop: Row = {
    label: l10n.t('Stop waiting'),
    tooltip: l10n.t('Your agent is not stopped, and what it writes is still checked.'),
    icon: 'close',
    action: { command: 'memoryBank.dismissOutcome', on: {} },
  };
  return {
    label,
    description: owner,
    spoken: [label, joined(what, owner)].filter(Boolean).join(', '),
    tooltip: [
      what ? `${label} ${what}` : label,
      l10n.t('Once your agent has written and gone quiet, the outcome shows here.'),
    ].join('\n'),
    icon: 'watch',
    contextValue: 'outcome',
    startsOpen: true,
    // Beside the label it would be cut off.
    children: [...(what ? [{ key: 'awaited', label: what, tooltip: what }] : []), ...steps, ...onward, stop],
  };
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
