import type { WorkItem } from '../../core/recall/work';
import type { Action, Subject } from '../ui/action';
import { l10n } from '../ui/wording';

/** A row of the sidebar, as plain data. Its texts are never Markdown, which keeps bank text inert. */
export interface Row extends Subject {
  /** Tells it from its siblings for as long as it lasts. The label serves where that does not change. */
  key?: string;
  label: string;
  description?: string;
  tooltip?: string;
  /** For a screen reader, in place of the label and the description. */
  spoken?: string;
  icon?: string;
  tone?: 'error' | 'warning' | 'sound' | 'link' | 'faint';
  /** From `badgeOf`. */
  badge?: string;
  /** Chooses its buttons and its menu in package.json. */
  contextValue?: string;
  action?: Action;
  /** What its checkbox ticks. */
  task?: WorkItem;
  children?: Row[];
  startsOpen?: boolean;
}

/** A row in the tree. It has the same id in each drawing, and `root` names its project. */
export interface PlacedRow extends Row {
  id: string;
  root: string;
  children: PlacedRow[];
}

export function placed(rows: Row[], root: string, parent = root): PlacedRow[] {
  const twins = new Map<string, number>();
  return rows.map((row) => {
    const { label, key = label, children = [] } = row;
    const count = (twins.get(key) ?? 0) + 1;
    twins.set(key, count);
    const id = `${parent}/${count}${JSON.stringify(key)}`;
    return { ...row, id, root, children: placed(children, root, id) };
  });
}

/** No row when there are no children. */
export function groupRow(row: Row, children: Row[]): Row[] {
  return children.length > 0 ? [{ ...row, children }] : [];
}

export const moreRow = (count: number): Row => ({ label: '', description: l10n.t('and {0} more', count) });

/** Rows for the first entries, and one that counts the rest. */
export function limited<T>(entries: T[], rowOf: (entry: T) => Row, most = 25): Row[] {
  const rows = entries.slice(0, most).map(rowOf);
  return entries.length > most ? [...rows, moreRow(entries.length - most)] : rows;
}

/** The first rows, and one that opens to the rest. */
export function folded(rows: Row[], most = 25): Row[] {
  const rest = rows.slice(most);
  return [...rows.slice(0, most), ...groupRow({ ...moreRow(rest.length), key: 'more' }, rest)];
}
