// What the window says of all its folders at once.
import { budgetedSetsOf, hasPages } from '../../core/agents/pages/pages';
import type { WindowState } from '../state/state';
import { joined, problemsOf, tokensOf } from './figures';
import { noteOnLaterFolders } from './laterFolders';
import { verificationOf, verifiedOf } from './verification';
import { explain, l10n, translate, withoutLinks } from './wording';

/** Undefined when the status bar is to show nothing. */
export function statusOf({ folders }: WindowState): { text: string; tooltip: string } | undefined {
  const failures = folders.flatMap(({ failure }) => (failure ? [explain(failure)] : []));
  const hasLosses = folders.some(({ losses }) => losses.length > 0);
  if (!folders.some(hasPages) && failures.length === 0 && !hasLosses) return undefined;

  const tokens = tokensOf(
    folders
      .flatMap(budgetedSetsOf)
      .flatMap(({ files }) => files)
      .reduce((sum, file) => sum + file.tokens, 0),
  );
  const trouble = hasLosses ? l10n.t('text lost') : problemsOf(folders.flatMap(({ findings }) => findings));
  const assessments = folders.flatMap((folder) => folder.assessments);
  // With nothing to report, it says how much was checked: "fine" would claim too much.
  const summary =
    failures.length > 0 ? l10n.t('not checked') : (trouble ?? verifiedOf(assessments) ?? tokens);
  return {
    text: `$(book) ${l10n.t('Memory Bank: {0}', summary)}`,
    tooltip:
      failures.join('\n') ||
      `${joined(trouble ?? l10n.t('No problems found'), tokens)}\n${verificationOf(assessments)}`,
  };
}

/** Chooses the sidebar's welcome text and the buttons in its title bar. */
export function stageOf({ folders }: WindowState): 'found' | 'instructions' | 'failed' | 'checking' | 'none' {
  if (folders.some(({ banks }) => banks.length > 0)) return 'found';
  if (folders.some(hasPages)) return 'instructions';
  if (folders.some(({ failure }) => failure)) return 'failed';
  return folders.some(({ report }) => !report) ? 'checking' : 'none';
}

/** Hints are only likely, so they do not call for attention. The editor hides a badge of 0. */
export function activityBadgeOf({ folders }: WindowState): { value: number; tooltip: string } {
  const problems = folders.flatMap(({ findings }) => findings).filter(({ severity }) => severity !== 'info');
  return { value: problems.length, tooltip: problemsOf(problems) ?? '' };
}

/** The line above the sidebar's rows. */
export function noticeOf(state: WindowState): string {
  if (!state.folders.some(hasPages)) return '';
  const { folders, isTrusted } = state;
  const notices = [
    isTrusted ? undefined : l10n.t('Restricted Mode.'),
    ...folders.flatMap(({ name, report }) =>
      (report && hasPages(report) ? report.notices : []).map((notice) =>
        folders.length > 1 ? `${name}: ${translate(notice)}` : translate(notice),
      ),
    ),
    ...folders.flatMap(({ snapshotFailure }) =>
      snapshotFailure ? l10n.t('No snapshots are taken: {0}', explain(snapshotFailure)) : [],
    ),
    noteOnLaterFolders(folders),
  ];
  return withoutLinks([...new Set(notices)].filter(Boolean).join(' '));
}
