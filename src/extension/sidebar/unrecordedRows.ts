import type { Bank } from '../../core/bank/bank';
import { baseName, relativePath } from '../../core/base/paths';
import { shortId } from '../../core/project/history';
import { isAllRecorded, type Area, type Unrecorded } from '../../core/upkeep/update/unrecorded';
import { isListed, type FolderState } from '../state/state';
import { changesOf, commitsOf, joined, uncommittedOf } from '../ui/figures';
import { l10n, translate } from '../ui/wording';
import { groupRow, limited, type Row } from './row';

/** None when the bank has recorded everything. */
export function unrecordedRows(folder: FolderState, bank: Bank, unrecorded: Unrecorded): Row[] {
  if (isAllRecorded(unrecorded)) return [];
  const { since, commits, areas, shifts, files } = unrecorded;
  const uncommitted = areas.flatMap((area) => area.uncommitted);
  const shiftRows = limited(shifts, ({ message, file }) => ({
    label: translate(message),
    tooltip: joined(translate(message), file),
    icon: file ? 'package' : 'file-submodule',
    action: file && isListed(folder, file) ? { open: file } : undefined,
  }));
  const behind = files
    .filter((file) => file.commits + file.shifts > 0)
    .map((file): Row => ({
      file: file.path,
      label: relativePath(bank.dir, file.path),
      description: joined(commitsOf(file.commits), changesOf(file.shifts)),
      tooltip: l10n.t(
        'Since the last review of {0}: commits to the code, {1}; changes to dependencies, scripts or folders, {2}. Findings: {3}.',
        file.path,
        file.commits,
        file.shifts,
        file.findings,
      ),
      icon: 'file',
      contextValue: 'file',
      action: { open: file.path },
    }));

  return groupRow(
    {
      label: l10n.t('Not yet recorded'),
      description: joined(commitsOf(commits.length), uncommittedOf(uncommitted)) || changesOf(shifts.length),
      tooltip: since
        ? l10n.t('Work since the bank was reviewed in {0} ({1}).', shortId(since), since.date)
        : l10n.t('Work that the bank does not mention yet.'),
      icon: 'inbox',
      contextValue: 'unrecorded',
    },
    [
      ...limited(areas, areaRow),
      ...shiftRows,
      ...groupRow({ label: l10n.t('By bank file'), icon: 'files' }, behind),
    ],
  );
}

export function areaRow({ folder, commits, uncommitted }: Area): Row {
  return {
    label: folder ? `${folder}/` : l10n.t('Top folder'),
    description: joined(commitsOf(commits.length), uncommittedOf(uncommitted)),
    icon: 'folder-opened',
    children: [
      ...limited(uncommitted, (path) => ({
        key: path,
        label: baseName(path),
        description: l10n.t('uncommitted'),
        tooltip: path,
        icon: 'edit',
        action: { open: path },
      })),
      ...limited(commits, (commit) => ({
        label: commit.subject,
        description: commit.date,
        tooltip: joined(shortId(commit), commit.date, commit.subject),
        icon: 'git-commit',
      })),
    ],
  };
}
