import { hasPages, pageFilesOf } from '../../core/agents/pages/pages';
import { CONFIG_FILE } from '../../core/bank/config';
import { isMarkFile } from '../../core/bank/reviewMarks';
import { baseName, extensionOf, isInside } from '../../core/base/paths';
import { rememberingFor } from '../../core/base/remembering';
import type { Report } from '../../core/check/report';
import { citedPathsOf } from '../../core/verdicts/assessment';
import { LEDGER } from '../../core/verdicts/places';
import { isListed, type ProjectState } from './state';

/** Git's own folder has a watcher of its own. */
const UNWATCHED_FOLDERS = new Set(['node_modules', '.git']);
/** What a first page can arrive as. A folder has no extension, and nor has `.cursorrules`. */
const PAGE_EXTENSIONS = new Set(['md', 'mdc', '']);
const SETTINGS_FILES = new Set([CONFIG_FILE, '.gitignore']);

/** A file of a bank, or an agent's rule file. */
export function isChecked({ report }: ProjectState, file: string): boolean {
  const checked = report ? pageFilesOf(report) : [];
  return checked.some(({ path }) => path === file);
}

const citedIn = rememberingFor(({ assessments }: Report) => new Set(assessments.flatMap(citedPathsOf)));

/** These count even where git ignores them. */
const bearsOnVerdicts = ({ report }: ProjectState, file: string): boolean =>
  isInside(LEDGER, file) || (!!report && citedIn(report).has(file));

/** Whether a file event can change the project's report. */
export function affectsReport(project: ProjectState, file: string, event: 'content' | 'existence'): boolean {
  // `git init` gives the project a history.
  if (file === '.git') return event === 'existence';
  if (file.split('/').some((name) => UNWATCHED_FOLDERS.has(name))) return false;
  if (SETTINGS_FILES.has(baseName(file)) || isChecked(project, file) || isMarkFile(file)) return true;

  if (project.report && !hasPages(project.report))
    return event === 'existence' && PAGE_EXTENSIONS.has(extensionOf(file));
  // This leaves out ignored files that are written all day, such as logs and build output.
  return event === 'existence' || isListed(project, file) || bearsOnVerdicts(project, file);
}
