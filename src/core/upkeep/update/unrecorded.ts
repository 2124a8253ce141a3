import type { Bank, CoreRole } from '../../bank/bank';
import { codeChangesOf, isCodeOf, type Review } from '../../bank/reviews';
import { isJournal } from '../../bank/roles';
import { indexBy } from '../../base/grouping';
import type { Message } from '../../base/message';
import { folderOf, joinPath, relativePath } from '../../base/paths';
import type { Report } from '../../check/check';
import type { Commit } from '../../project/history';
import type { Project } from '../../project/project';
import { uncommittedPaths } from '../../project/uncommitted';
import { folderShifts, manifestShifts, type Shift } from './shifts';

const AREA_DEPTH = 2;

export interface Area {
  /** '' for the files at the project's root. */
  folder: string;
  commits: Commit[];
  uncommitted: string[];
}

/** What has happened to the project and is not in the bank. */
export interface Unrecorded {
  /** The older review of the files about current work, and the code commits since, newest first. */
  since?: Commit;
  commits: Commit[];
  /** Git knows when the bank was last worked on. If not, an empty list of commits says nothing. */
  isAgeKnown: boolean;
  /** The busiest first. */
  areas: Area[];
  shifts: { message: Message; file?: string }[];
  /** What each core file has to catch up on. */
  files: { path: string; reviewed?: string; commits: number; shifts: number; findings: number }[];
}

export function isAllRecorded({ areas, shifts }: Unrecorded): boolean {
  return areas.length === 0 && shifts.length === 0;
}

/** The last reviews of the files about current work, the latest first. */
function reviewsOfWork({ reviews }: Report, bank: Bank): Review[] {
  const journals = bank.files.filter(({ core, role }) => core && isJournal(role));
  return (journals.length > 0 ? journals : bank.files)
    .flatMap(({ path }) => (reviews[path]?.date ? [reviews[path]] : []))
    .sort((a, b) => Number(b.uncommitted) - Number(a.uncommitted) || a.commitsSince - b.commitsSince);
}

function areasOf(bank: Bank, commits: Commit[], uncommitted: string[]): Area[] {
  const areaOf = (path: string): string =>
    joinPath(bank.home, ...folderOf(relativePath(bank.home, path)).split('/').slice(0, AREA_DEPTH));
  const byCommit = indexBy(commits, (commit) => [...new Set(codeChangesOf(commit, bank).map(areaOf))]);
  const byFile = indexBy(uncommitted, areaOf);
  const weight = (area: Area): number => area.commits.length + area.uncommitted.length;
  return [...new Set([...byCommit.keys(), ...byFile.keys()])]
    .map((folder) => ({ folder, commits: byCommit.get(folder) ?? [], uncommitted: byFile.get(folder) ?? [] }))
    .sort((a, b) => weight(b) - weight(a) || a.folder.localeCompare(b.folder));
}

export async function unrecordedOf(project: Project, report: Report, bank: Bank): Promise<Unrecorded> {
  const reviews = reviewsOfWork(report, bank);
  const review = reviews.at(-1);
  const commits = review?.codeCommits ?? [];
  // An uncommitted review was made with the uncommitted work in view.
  const uncommitted = reviews[0]?.uncommitted ? [] : await uncommittedPaths(project);
  const ownWork = uncommitted.filter((path) => isCodeOf(bank, path));

  const said = bank.files
    .flatMap(({ role, document }) => (role === 'record' ? [] : (document?.text ?? '')))
    .join('\n')
    .toLowerCase();
  const isNews = ({ kind, words }: Shift): boolean =>
    words.some((word) => said.includes(word.toLowerCase())) !== (kind === 'arrival');
  const shiftsByPath = new Map<string, Shift[]>();
  const owners: [CoreRole, typeof folderShifts][] = [
    ['tech', manifestShifts],
    ['patterns', folderShifts],
  ];
  for (const [role, shiftsSince] of owners) {
    const owner = bank.files.find((file) => file.role === role) ?? bank.files[0];
    const base = owner && report.reviews[owner.path]?.commit;
    if (!owner || !base) continue;
    shiftsByPath.set(owner.path, [
      ...(shiftsByPath.get(owner.path) ?? []),
      ...(await shiftsSince(project, bank, base)).filter(isNews),
    ]);
  }

  return {
    since: review?.commit,
    commits,
    isAgeKnown: !!review?.commit || !!review?.uncommitted,
    areas: areasOf(bank, commits, ownWork),
    shifts: [...shiftsByPath.values()].flat().map(({ message, file }) => ({ message, file })),
    files: bank.files
      .filter(({ core }) => core)
      .map(({ path }) => ({
        path,
        reviewed: report.reviews[path]?.date,
        commits: report.reviews[path]?.commitsSince ?? 0,
        shifts: shiftsByPath.get(path)?.length ?? 0,
        findings: report.findings.filter(({ file }) => file === path).length,
      })),
  };
}
