import { l10n, TreeItemCollapsibleState, type TreeItem } from 'vscode';
import type { AgentName } from '../../core/agents/agent';
import type { WorkItem } from '../../core/recall/work';
import type { CheckedProject } from '../state/checkedProject';

/** A row of the sidebar. Tooltips are plain strings, never Markdown, which keeps bank text inert. */
export interface Row extends TreeItem {
  label: string;
  tooltip?: string;
  /** What a command in the row's menu acts on. */
  project: CheckedProject;
  /** The project path that the row stands for. */
  file?: string;
  /** The folder of the bank, and the agent, that the row is about. */
  bank?: string;
  agent?: AgentName;
  /** What its checkbox ticks. */
  task?: WorkItem;
  children?: () => Row[] | Promise<Row[]>;
}

/** A closed row that opens to `children`; no row when there are none. */
export function groupRow(row: Row, children: Row[]): Row[] {
  if (children.length === 0) return [];
  return [{ ...row, collapsibleState: TreeItemCollapsibleState.Collapsed, children: () => children }];
}

/** Rows for the first entries, and one that counts the rest. */
export function limited<T>(
  project: CheckedProject,
  entries: T[],
  rowOf: (entry: T) => Row,
  most = 25,
): Row[] {
  const rows = entries.slice(0, most).map(rowOf);
  const rest = entries.length - most;
  return rest > 0 ? [...rows, { project, label: '', description: l10n.t('and {0} more', rest) }] : rows;
}
