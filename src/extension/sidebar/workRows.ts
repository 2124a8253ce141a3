import type { Bank } from '../../core/bank/bank';
import { workOf, type WorkItem } from '../../core/recall/work';
import { l10n } from '../ui/wording';
import { moreRow, type Row } from './row';

function itemRow(task: WorkItem): Row {
  return { task, label: task.text, tooltip: task.text, action: { open: task.file, line: task.line } };
}

/** Open from the start, and short enough to leave the files in view. */
function listRow(row: Row, items: WorkItem[], most: number): Row[] {
  const [first] = items;
  if (!first) return [];
  // A long list gives its room to what is still open.
  const wanted =
    items.length > most && items.some(({ done }) => !done) ? items.filter(({ done }) => !done) : items;
  const children = wanted.slice(0, most).map(itemRow);
  const unlisted = wanted[most];
  if (unlisted) children.push({ ...moreRow(wanted.length - most), action: itemRow(unlisted).action });
  return [{ ...row, tooltip: first.file, startsOpen: true, children }];
}

export function workRows(bank: Bank): Row[] {
  const { focus, next } = workOf(bank);
  const steps = { label: l10n.t('Next steps'), icon: 'checklist', contextValue: 'next', bank: bank.dir };
  return [
    ...listRow({ label: l10n.t('Current focus'), icon: 'target' }, focus, 3),
    ...listRow(steps, next, 6),
  ];
}
