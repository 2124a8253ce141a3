import { l10n } from 'vscode';
import { indexBy } from '../../core/base/grouping';
import { folderOf } from '../../core/base/paths';
import type { Changes } from '../../core/changes/plan';
import type { CheckedProject } from '../state/checkedProject';
import { about, type Sentence } from '../ui/notifications';

const MOST_NAMED = 2;

/** Many files in one folder are counted. Skills have a folder each, so the folder above stands for them. */
export function filesOf({ changes }: Pick<Changes, 'changes'>): string {
  const paths = changes.map(({ path }) => path);
  return [...indexBy(paths, (path) => folderOf(path.replace(/\/SKILL\.md$/, '')))]
    .flatMap(([folder, files]) =>
      folder && files.length > MOST_NAMED ? [l10n.t('{0} files in {1}', files.length, folder)] : files,
    )
    .join(', ');
}

/** What an applied plan did, and its notes. */
export function describeApplied(project: CheckedProject | undefined, plan: Changes): Sentence[] {
  const written = plan.changes.filter(({ kind }) => kind !== 'delete');
  const deleted = plan.changes.filter(({ kind }) => kind === 'delete');
  return [
    ...(written.length > 0 ? [l10n.t('Wrote {0}.', filesOf({ changes: written }))] : []),
    ...(deleted.length > 0 ? [l10n.t('Deleted {0}.', filesOf({ changes: deleted }))] : []),
    ...plan.notes.map((note) => about(project, note)),
  ];
}
