import { archiveFolderOf, type Bank } from '../../bank/bank';
import { isJournal } from '../../bank/roles';
import { writesDayFirst } from '../../base/dates';
import { isInside } from '../../base/paths';
import { estimateTokens } from '../../base/tokens';
import { languageOf } from '../../language/language';
import type { Project } from '../../project/project';
import { firstSeenIn, olderEntriesOf, type AgedEntry } from './ages';
import { logsOf } from './entries';
import { move, type Journal } from './move';
import { pageLayoutOf } from './pageLayout';
import type { MayEdit, Pages } from './pages';
import { pinnedLines } from './pins';
import type { Move } from './relocate';

/** What left one page. */
export interface Archived {
  path: string;
  archive: string;
  entries: AgedEntry[];
  saved: number;
}

interface Candidate {
  journal: Journal;
  entry: AgedEntry;
}

interface Trial extends Archived {
  journal: Journal;
  move: Move;
}

export const savedBy = (moves: Archived[]): number => moves.reduce((sum, { saved }) => sum + saved, 0);

export const journalsOf = (bank: Bank): string[] =>
  bank.files
    .filter(({ core, role, document }) => core && document && isJournal(role))
    .map(({ path }) => path);

/** A page that describes the present should not link into the archive, and one outside the bank is not ours to edit. */
const editsOnlyRecords =
  (bank: Bank): MayEdit =>
  (page, { form, path: target }) =>
    page === target
      ? form === 'inline'
      : isInside(archiveFolderOf(bank), page) ||
        bank.files.some(({ path, role }) => path === page && role === 'record');

/** The archive has a say too, so that the answer does not change as entries move there. */
function readsDayFirst(pages: Pages, bank: Bank): boolean | undefined {
  const paths = [...journalsOf(bank), ...pages.pathsIn(archiveFolderOf(bank))];
  const text = paths.map((path) => pages.textOf(path)).join('\n');
  return writesDayFirst(text) ?? (['ru', 'pt', 'es', 'fr'].includes(languageOf(text)) || undefined);
}

/** All that may move, oldest first. */
async function candidatesOf(
  project: Project,
  pages: Pages,
  bank: Bank,
  journals: string[],
): Promise<Candidate[]> {
  const { today } = project.workspace;
  const dayFirst = readsDayFirst(pages, bank);
  const candidates: Candidate[] = [];
  for (const path of journals) {
    const layout = pageLayoutOf(pages.documentOf(path));
    const linked = pages.anchorsHeldIn(path, editsOnlyRecords(bank));
    const pinned = pinnedLines(layout.document, linked);
    const seen = await project.once(`first seen in ${path}`, () => firstSeenIn(project, path));
    const entries = logsOf(layout, {
      today,
      dayFirst,
      pinned,
      takesTicks: bank.layout === 'indexed',
    }).flatMap((log) => olderEntriesOf(log, layout.lines, seen, today));
    // Every cleaning of this text starts with that entry, so two branches choose one file whatever the day.
    const [oldest] = entries.map(({ age }) => age).sort();
    const archive = oldest && (await pages.archiveFor(path, bank, oldest.slice(0, 7)));
    if (!archive) continue;
    const journal = { path, layout, archive, pinned };
    for (const entry of entries) candidates.push({ journal, entry });
  }
  return candidates.sort(({ entry: a }, { entry: b }) => a.age.localeCompare(b.age) || a.place - b.place);
}

/** The fewest of the oldest entries that save `excess` tokens, or else all of them. */
async function chooseMoves(project: Project, candidates: Candidate[], excess: number): Promise<Trial[]> {
  const tree = await project.tree();
  const attempt = (count: number): Trial[] => {
    const chosen = candidates.slice(0, count);
    const trials = [...new Set(chosen.map(({ journal }) => journal))].map((journal): Trial => {
      const entries = chosen.filter((candidate) => candidate.journal === journal).map(({ entry }) => entry);
      const pieces = entries.map(({ piece }) => piece);
      const result = move(journal, pieces, tree);
      const saved =
        project.parsed(journal.path, journal.layout.document.text).tokens - estimateTokens(result.text);
      return { journal, path: journal.path, archive: journal.archive.path, entries, move: result, saved };
    });
    // The link can cost more than a few short entries do.
    return trials.filter(({ saved }) => saved > 0);
  };
  let [tooFew, enough] = [0, candidates.length];
  let best = attempt(enough);
  while (savedBy(best) >= excess && enough - tooFew > 1) {
    const count = Math.floor((tooFew + enough) / 2);
    const trials = attempt(count);
    if (savedBy(trials) >= excess) [best, enough] = [trials, count];
    else tooFew = count;
  }
  return best;
}

/** Moves entries of these journals until `excess` tokens are saved or none can move. With `before`, only older ones do. */
export async function archiveOldEntries(
  project: Project,
  pages: Pages,
  bank: Bank,
  journals: string[],
  { excess, before }: { excess: number; before?: string },
): Promise<Archived[]> {
  // An entry of "March 2025" may be of that month's last day.
  const isOld = ({ entry: { age } }: Candidate): boolean =>
    !before || (age < before && !before.startsWith(age));
  const done: Archived[] = [];
  // An entry that leaves can free another, which it linked to. Going on until none is freed leaves a second run nothing.
  while (savedBy(done) < excess) {
    const trials = await chooseMoves(
      project,
      (await candidatesOf(project, pages, bank, journals)).filter(isOld),
      excess - savedBy(done),
    );
    if (trials.length === 0) break;
    for (const trial of trials) pages.apply(trial.move, editsOnlyRecords(bank));
    done.push(...trials);
  }
  return done;
}
