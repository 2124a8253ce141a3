import { l10n, ThemeIcon, TreeItemCheckboxState, TreeItemCollapsibleState } from 'vscode';
import type { Bank } from '../../core/bank/bank';
import { workOf, type WorkItem } from '../../core/recall/work';
import type { CheckedProject } from '../state/checkedProject';
import { openAt } from '../ui/opening';
import type { Row } from './row';

function itemRow(project: CheckedProject, item: WorkItem): Row {
  const { Checked, Unchecked } = TreeItemCheckboxState;
  return {
    project,
    task: item,
    label: item.text,
    tooltip: item.text,
    checkboxState: item.done === undefined ? undefined : item.done ? Checked : Unchecked,
    command: openAt(project.uriOf(item.file), item.line),
  };
}

/** Open from the start, and short enough to leave the files in view. */
function listRow(project: CheckedProject, row: Omit<Row, 'project'>, items: WorkItem[], most: number): Row[] {
  // A long list gives its room to what is still open.
  const wanted =
    items.length > most && items.some(({ done }) => !done) ? items.filter(({ done }) => !done) : items;
  const shown = wanted.slice(0, most);
  const [first] = items;
  if (!first) return [];
  const more: Row = {
    project,
    label: '',
    description: l10n.t('and {0} more', items.length - shown.length),
    command: openAt(project.uriOf(first.file), (wanted[most] ?? first).line),
  };
  const children = [
    ...shown.map((item) => itemRow(project, item)),
    ...(items.length > shown.length ? [more] : []),
  ];
  return [
    {
      ...row,
      project,
      tooltip: first.file,
      collapsibleState: TreeItemCollapsibleState.Expanded,
      children: () => children,
    },
  ];
}

export function workRows(project: CheckedProject, bank: Bank): Row[] {
  const { focus, next } = workOf(bank);
  const id = `${project.root}:${bank.dir}`;
  return [
    ...listRow(
      project,
      { id: `${id}:focus`, label: l10n.t('Current focus'), iconPath: new ThemeIcon('target') },
      focus,
      3,
    ),
    ...listRow(
      project,
      {
        id: `${id}:next`,
        label: l10n.t('Next steps'),
        iconPath: new ThemeIcon('checklist'),
        contextValue: 'next',
        bank: bank.dir,
      },
      next,
      6,
    ),
  ];
}
