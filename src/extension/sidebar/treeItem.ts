import {
  FileDecoration,
  ThemeColor,
  ThemeIcon,
  TreeItemCheckboxState,
  TreeItemCollapsibleState,
  Uri,
  window,
} from 'vscode';
import type { Disposable, TreeItem } from 'vscode';
import { withoutSecrets } from '../../core/base/secrets/mask';
import type { CheckedProject } from '../state/checkedProject';
import { commandFor } from '../ui/opening';
import type { PlacedRow } from './row';

/** A decoration stands at a row's right edge, where a narrow sidebar cannot cut it off. The file's own would count other linters' findings too. */
const BADGE_SCHEME = 'memory-bank-badge';

const COLOURS: Record<string, ThemeColor> = {
  error: new ThemeColor('list.errorForeground'),
  warning: new ThemeColor('list.warningForeground'),
  sound: new ThemeColor('testing.iconPassed'),
  link: new ThemeColor('textLink.foreground'),
  faint: new ThemeColor('disabledForeground'),
};

/** High contrast themes have no colours for a list's text, but do for these icons. */
const ICON_COLOURS: typeof COLOURS = {
  ...COLOURS,
  error: new ThemeColor('problemsErrorIcon.foreground'),
  warning: new ThemeColor('problemsWarningIcon.foreground'),
};

const { Checked, Unchecked } = TreeItemCheckboxState;
const { None, Collapsed, Expanded } = TreeItemCollapsibleState;

export function treeItemOf(project: CheckedProject, row: PlacedRow): TreeItem {
  const [label, description, tooltip, spoken] = [row.label, row.description, row.tooltip, row.spoken].map(
    (text) => text && withoutSecrets(text),
  );
  const { id, icon, tone, badge, contextValue, action, task, children, startsOpen } = row;
  return {
    id,
    label,
    description,
    tooltip,
    // A screen reader would otherwise get the tooltip alone.
    accessibilityInformation: { label: spoken ?? [label, description].filter(Boolean).join(', ') },
    iconPath: icon && new ThemeIcon(icon, tone && ICON_COLOURS[tone]),
    resourceUri: badge ? Uri.from({ scheme: BADGE_SCHEME, path: `/${badge}` }) : undefined,
    contextValue,
    command: action && commandFor(project, action),
    checkboxState: task?.done === undefined ? undefined : task.done ? Checked : Unchecked,
    collapsibleState: children.length === 0 ? None : startsOpen ? Expanded : Collapsed,
  };
}

export function drawBadges(): Disposable {
  return window.registerFileDecorationProvider({
    provideFileDecoration({ scheme, path }) {
      const [, severity = '', count] = path.split('/');
      return scheme === BADGE_SCHEME ? new FileDecoration(count, undefined, COLOURS[severity]) : undefined;
    },
  });
}
