import type { WindowState } from '../state/state';
import { noticesOf } from '../ui/summaries';
import { folded, type Row } from './row';

/** More would push the four figures out of sight. */
const MOST_IN_SIGHT = 3;

/** A row holds one line, so a click or Enter shows the rest. */
export function noticeRows(state: WindowState): Row[] {
  const rows = noticesOf(state).map((text): Row => ({
    label: text,
    tooltip: text,
    icon: 'info',
    action: { command: 'memoryBank.showNotice', on: { text } },
  }));
  return folded(rows, MOST_IN_SIGHT);
}
