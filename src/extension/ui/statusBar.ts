import { Disposable, l10n, StatusBarAlignment, window } from 'vscode';
import type { Projects } from '../state/projects';
import { statusOf } from './summaries';

export function showStatusBar(projects: Projects): Disposable {
  const item = window.createStatusBarItem('status', StatusBarAlignment.Left);
  item.name = l10n.t('Memory Bank');
  item.command = 'memoryBank.files.focus';
  return Disposable.from(
    item,
    projects.onDidChange((state) => {
      const status = statusOf(state);
      if (status) Object.assign(item, status).show();
      else item.hide();
    }),
  );
}
