import { Disposable, l10n, StatusBarAlignment, window } from 'vscode';
import type { Projects } from '../state/projects';
import { joined, problemsOf, tokensOf } from './figures';
import { explain } from './wording';

export function showStatusBar(projects: Projects): Disposable {
  const item = window.createStatusBarItem('status', StatusBarAlignment.Left);
  item.name = l10n.t('Memory Bank');
  item.command = 'memoryBank.files.focus';

  const update = (): void => {
    const banks = projects.all.flatMap((project) => projects.banksOf(project));
    const failures = projects.all.flatMap(({ failure }) => (failure ? [explain(failure)] : []));
    const hasLosses = projects.all.some(({ losses }) => losses.length > 0);
    if (banks.length === 0 && failures.length === 0 && !hasLosses) return item.hide();

    const problems = problemsOf(projects.all.flatMap((project) => projects.findingsOf(project)));
    const tokens = tokensOf(banks.reduce((sum, bank) => sum + bank.tokens, 0));
    // With nothing to report, the size is the one figure worth a glance: "fine" would claim too much.
    const state = hasLosses ? l10n.t('text lost') : problems;
    const summary = failures.length > 0 ? l10n.t('not checked') : (state ?? tokens);
    item.text = `$(book) ${l10n.t('Memory Bank: {0}', summary)}`;
    item.tooltip = failures.join('\n') || joined(state ?? l10n.t('No problems found'), tokens);
    item.show();
  };
  return Disposable.from(item, projects.onDidChange(update));
}
