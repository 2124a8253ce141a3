// What the window says of all its folders at once.
import { hasPages } from '../../core/agents/pages/pages';
import type { WindowState } from '../state/state';
import type { Action } from './action';
import { problemsOf } from './figures';
import { noteOnLaterFolders } from './laterFolders';
import { scopesOf, windowHeadlineOf, wordsOf } from './standing';
import { verificationOf } from './verification';
import { explain, l10n, translate } from './wording';

interface Status {
  text: string;
  tooltip: string;
  spoken: string;
  /** The project that the action is for. */
  root: string;
  action: Action;
}

/** Undefined when the status bar is to show nothing. A click takes the next step, or else opens the sidebar. */
export function statusOf(state: WindowState): Status | undefined {
  const scopes = scopesOf(state);
  const headline = windowHeadlineOf(state, scopes);
  if (!headline) return undefined;
  const { folder, next } = headline;
  const spoken = l10n.t('Memory Bank: {0}', wordsOf(headline));
  const detail = folder.failure
    ? explain(folder.failure)
    : verificationOf(scopes.flatMap(({ assessments }) => assessments));
  return {
    // A folder's name must not be taken for an icon.
    text: `$(book) ${spoken.replaceAll('$(', '\\$(')}`,
    tooltip: `${spoken}\n${detail}`,
    spoken,
    root: folder.root,
    action: next?.action ?? { command: 'memoryBank.files.focus' },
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

/** What is not checked, kept or loaded here. Each is said once. */
export function noticesOf(state: WindowState): string[] {
  if (!state.folders.some(hasPages)) return [];
  const { folders, isTrusted } = state;
  const ofChecks = folders.flatMap(({ name, report }) =>
    (report && hasPages(report) ? report.notices : []).map((notice) =>
      folders.length > 1 ? `${name}: ${translate(notice)}` : translate(notice),
    ),
  );
  const notices = [
    ...(isTrusted ? [] : [l10n.t('Restricted Mode.')]),
    ...folders.flatMap(({ snapshotFailure }) =>
      snapshotFailure ? l10n.t('No snapshots are taken: {0}', explain(snapshotFailure)) : [],
    ),
    ...ofChecks,
    noteOnLaterFolders(folders) ?? '',
  ];
  return [...new Set(notices)].filter(Boolean);
}
