import { l10n, ThemeIcon } from 'vscode';
import type { Bank } from '../../core/bank/bank';
import { baseName, relativePath } from '../../core/base/paths';
import { shortId } from '../../core/project/history';
import { isAllRecorded, type Area, type Unrecorded } from '../../core/upkeep/update/unrecorded';
import type { CheckedProject } from '../state/checkedProject';
import { changesOf, commitsOf, joined, uncommittedOf } from '../ui/figures';
import { openAt } from '../ui/opening';
import { translate } from '../ui/wording';
import { groupRow, limited, type Row } from './row';

/** None when the bank has recorded everything. */
export function unrecordedRows(project: CheckedProject, bank: Bank, unrecorded: Unrecorded): Row[] {
  if (isAllRecorded(unrecorded)) return [];
  const { since, commits, areas, shifts, files } = unrecorded;
  const id = `${project.root}:${bank.dir}:unrecorded`;
  const uncommitted = areas.flatMap((area) => area.uncommitted);
  const summary = joined(commitsOf(commits.length), uncommittedOf(uncommitted)) || changesOf(shifts.length);
  const shiftRows = shifts.map(({ message, file }): Row => {
    const label = translate(message);
    const command = file && project.isSourceFile(file) ? openAt(project.uriOf(file)) : undefined;
    const iconPath = new ThemeIcon(file ? 'package' : 'file-submodule');
    return { project, label, tooltip: joined(label, file), iconPath, command };
  });
  const behind = files
    .filter((file) => file.commits + file.shifts > 0)
    .map((file): Row => ({
      project,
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
      iconPath: new ThemeIcon('file'),
      contextValue: 'file',
      command: openAt(project.uriOf(file.path)),
    }));

  return groupRow(
    {
      project,
      id,
      label: l10n.t('Not yet recorded'),
      description: summary,
      tooltip: since
        ? l10n.t('Work since the bank was reviewed in {0} ({1}).', shortId(since), since.date)
        : l10n.t('Work that the bank does not mention yet.'),
      iconPath: new ThemeIcon('inbox'),
      contextValue: 'unrecorded',
    },
    [
      ...limited(project, areas, (area) => areaRow(project, id, area)),
      ...limited(project, shiftRows, (row) => row),
      ...groupRow(
        { project, id: `${id}:files`, label: l10n.t('By bank file'), iconPath: new ThemeIcon('files') },
        behind,
      ),
    ],
  );
}

function areaRow(project: CheckedProject, parent: string, { folder, commits, uncommitted }: Area): Row {
  const row: Row = {
    project,
    id: `${parent}:area:${folder}`,
    label: folder ? `${folder}/` : l10n.t('Top folder'),
    description: joined(commitsOf(commits.length), uncommittedOf(uncommitted)),
    iconPath: new ThemeIcon('folder-opened'),
  };
  const children = [
    ...limited(project, uncommitted, (path) => ({
      project,
      label: baseName(path),
      description: l10n.t('uncommitted'),
      tooltip: path,
      iconPath: new ThemeIcon('edit'),
      command: openAt(project.uriOf(path)),
    })),
    ...limited(project, commits, (commit) => ({
      project,
      label: commit.subject,
      description: commit.date,
      tooltip: joined(shortId(commit), commit.date, commit.subject),
      iconPath: new ThemeIcon('git-commit'),
    })),
  ];
  return groupRow(row, children)[0] ?? row;
}
