import { writtenFilesOf } from '../../core/agents/pages/pages';
import type { FolderState } from '../state/state';
import { l10n } from '../ui/wording';
import { fileRow, pagesRow } from './fileRows';
import type { Row } from './row';

/** More than these are folded into their folders. */
const FILES_LISTED = 12;

export const initializeRow = (): Row => ({
  label: l10n.t('Initialize Memory Bank'),
  tooltip: l10n.t(
    'This project has no memory bank: the notes that your AI coding agent reads before every task.',
  ),
  icon: 'add',
  action: { command: 'memoryBank.initialize', on: {} },
});

/** One row that holds the instruction files, if there are any. */
export function instructionRows(folder: FolderState, startsOpen: boolean): Row[] {
  const files = writtenFilesOf(folder.instructions);
  if (files.length === 0) return [];
  const group = pagesRow(folder, '', l10n.t('Instruction files'), files);
  const children =
    files.length > FILES_LISTED ? group.children : files.map((file) => fileRow(folder, '', file));
  return [{ ...group, startsOpen, children }];
}
