import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { Bank } from '../../core/bank/bank';
import { CONFIG_FILE } from '../../core/bank/config';
import { UserError } from '../../core/base/message';
import { isInside, joinPath, relativePath } from '../../core/base/paths';
import { assessmentsOn } from '../../core/verdicts/assessment';
import { overviewOf } from '../state/overview';
import type { FolderState, WindowState } from '../state/state';
import { badgeOf, joined, problemsOf, shortTokensOf, tokensOf } from '../ui/figures';
import { explain, l10n } from '../ui/wording';
import { agentRows } from './agentRows';
import { budgetRows } from './budgetRows';
import { fileRows, iconFor } from './fileRows';
import { instructionRows } from './instructionRows';
import { lossRows } from './lossRows';
import { outcomeRows } from './outcomeRows';
import { placed, type PlacedRow, type Row } from './row';
import { touchedRows, verificationRows } from './statementRows';
import { unrecordedRows } from './unrecordedRows';
import { workRows } from './workRows';

type OnFault = (error: unknown) => void;

/** The whole sidebar. A bank's files are still listed when its overview fails. */
export async function rowsOf({ folders }: WindowState, onFault: OnFault): Promise<PlacedRow[]> {
  // In a window with several folders, each row has to say whose it is, even a lone bank's.
  const ownerOf = ({ name }: FolderState): string | undefined => (folders.length > 1 ? name : undefined);
  const forEach = (draw: (folder: FolderState) => Row[]): PlacedRow[] =>
    folders.flatMap((folder) => placed(draw(folder), folder.root));
  const banks: PlacedRow[] = [];
  const instructions: PlacedRow[] = [];
  for (const folder of folders) {
    const rows = folder.banks.map((bank) => bankRow(folder, bank, ownerOf(folder), onFault));
    banks.push(...placed(await Promise.all(rows), folder.root));
    instructions.push(...placed(await instructionRows(folder, ownerOf(folder), onFault), folder.root));
  }
  return [
    ...forEach(failureRows),
    ...forEach((folder) => lossRows(folder.losses, ownerOf(folder))),
    ...(banks.length === 1 && folders.length === 1 ? banks.flatMap(({ children }) => children) : banks),
    ...instructions,
    ...forEach((folder) => outcomeRows(folder, ownerOf(folder))),
  ];
}

/** The topmost rows that look different or have other children. Undefined when the list itself differs. */
export function changedRows(before: PlacedRow[], after: PlacedRow[]): PlacedRow[] | undefined {
  if (before.length !== after.length || after.some(({ id }, at) => id !== before[at]?.id)) return undefined;
  return after.flatMap((row, at) => {
    const { children = [], ...look } = before[at] ?? {};
    const isSame = isDeepStrictEqual({ ...look, children: row.children }, row);
    return (isSame && changedRows(children, row.children)) || [row];
  });
}

async function bankRow(
  folder: FolderState,
  bank: Bank,
  owner: string | undefined,
  onFault: OnFault,
): Promise<Row> {
  const findings = folder.findings.filter(({ file }) => isInside(bank.dir, file));
  const name = relativePath(bank.home, bank.dir);
  const overview = await overviewOf(folder, bank).catch((error) => void onFault(error));
  const assessments = assessmentsOn(bank, folder.assessments);
  const children = [
    ...workRows(bank),
    ...fileRows(folder, bank),
    ...verificationRows({ bank: bank.dir }, assessments),
  ];
  if (overview) {
    children.push(
      ...touchedRows(assessments, overview.named),
      ...unrecordedRows(folder, bank, overview.unrecorded),
      ...budgetRows(bank, overview.budget),
      ...agentRows(folder, bank, overview.agents),
    );
  }
  return {
    key: `bank ${bank.dir}`,
    bank: bank.dir,
    label: joinPath(owner ?? '', bank.home) || folder.name,
    description: joined(name === 'memory-bank' ? undefined : name, shortTokensOf(bank.tokens)),
    tooltip: joined(path.join(folder.root, bank.dir), problemsOf(findings), tokensOf(bank.tokens)),
    badge: badgeOf(findings),
    ...iconFor(findings, 'book'),
    contextValue: 'bank',
    startsOpen: true,
    children,
  };
}

function failureRows({ name, failure }: FolderState): Row[] {
  if (!failure) return [];
  const label = l10n.t('Cannot check {0}', name);
  const reason = explain(failure);
  const isConfiguration = failure instanceof UserError && reason.includes(CONFIG_FILE);
  const action = isConfiguration ? { open: CONFIG_FILE } : { command: 'memoryBank.showLog' };
  return [
    { label, description: reason, tooltip: `${label}\n${reason}`, icon: 'error', tone: 'error', action },
  ];
}
