import { Disposable, l10n, StatusBarAlignment, window } from 'vscode';
import type { Projects } from '../state/projects';
import { commandFor } from './opening';
import { statusOf } from './summaries';

export function showStatusBar(projects: Projects): Disposable {
  const item = window.createStatusBarItem('status', StatusBarAlignment.Left);
  item.name = l10n.t('Memory Bank');
  return Disposable.from(
    item,
    projects.onDidChange((state) => {
      const status = statusOf(state);
      const project = projects.all.find(({ root }) => root === status?.root);
      if (!status || !project) return item.hide();
      const { text, tooltip, spoken, action } = status;
      const accessibilityInformation = { label: spoken, role: 'button' };
      Object.assign(item, {
        text,
        tooltip,
        accessibilityInformation,
        command: commandFor(project, action),
      }).show();
    }),
  );
}
