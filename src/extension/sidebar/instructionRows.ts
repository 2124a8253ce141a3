import { writtenFilesOf } from '../../core/agents/pages/pages';
import { assessmentsOn } from '../../core/verdicts/assessment';
import { instructionsOverviewOf } from '../state/overview';
import type { FolderState } from '../state/state';
import { joined } from '../ui/figures';
import { l10n } from '../ui/wording';
import { budgetRows } from './budgetRows';
import { fileRow, pagesRow } from './fileRows';
import type { Row } from './row';
import { touchedRows, verificationRows } from './statementRows';

/** More than these are folded into their folders. */
const FILES_LISTED = 12;

const initializeRow = (): Row => ({
  label: l10n.t('Initialize Memory Bank'),
  tooltip: l10n.t(
    'This project has no memory bank: the notes that your AI coding agent reads before every task.',
  ),
  icon: 'add',
  action: { command: 'memoryBank.initialize', on: {} },
});

/** One row that holds the instruction files. Without a bank it starts open, and the offer of one follows it. */
export async function instructionRows(
  folder: FolderState,
  owner: string | undefined,
  onFault: (error: unknown) => void,
): Promise<Row[]> {
  const files = writtenFilesOf(folder.instructions);
  if (files.length === 0) return [];
  const overview = await instructionsOverviewOf(folder).catch((error) => void onFault(error));
  const assessments = assessmentsOn(folder.instructions, folder.assessments);
  const group = pagesRow(folder, '', l10n.t('Instruction files'), files);
  const isAlone = folder.banks.length === 0;
  const children = [
    ...(files.length > FILES_LISTED
      ? (group.children ?? [])
      : files.map((file) => fileRow(folder, '', file))),
    ...verificationRows({ pages: files.map(({ path }) => path) }, assessments),
    ...(overview ? touchedRows(assessments, overview.named) : []),
    ...(overview?.budget ? budgetRows(undefined, overview.budget) : []),
  ];
  return [
    { ...group, description: joined(owner, group.description), startsOpen: isAlone, children },
    ...(isAlone && folder.losses.length === 0 ? [{ ...initializeRow(), description: owner }] : []),
  ];
}
