import { pageFilesOf, pageSetsOf, type Pages } from '../../agents/pages/pages';
import { configOf } from '../../bank/config';
import { addDays } from '../../base/dates';
import { indexBy } from '../../base/grouping';
import { message } from '../../base/message';
import { LOCAL_LEDGER } from '../../base/ports';
import { sha256Of } from '../../base/sha256';
import type { Changes, FileChange } from '../../changes/plan';
import { lossesOf } from '../../losses/losses';
import type { Project } from '../../project/project';
import { LEDGER } from '../places';
import type { Statement } from '../statements/statement';
import { statementsOf } from '../statements/statements';
import type { StatementVerdict } from '../verdict';
import { ENDING, ledgerFileOf, lineOf, type Entry } from './format';
import { isFromTheFuture, ledgerOf, verdictsIn, type LedgerFile } from './ledger';

/** Well within what can be read again. */
const FILE_CHARACTERS = 100_000;

/** Local verdicts do not follow the branch, so a statement that is gone may only be on another. */
const DAYS_OF_A_BRANCH = 90;

const isSame = (a: StatementVerdict, b: StatementVerdict): boolean =>
  lineOf({ ...a, time: '' }) === lineOf({ ...b, time: '' });

function newFiles(entries: Entry[], isLocal: boolean, today: string): LedgerFile[] {
  let size = 0;
  const groups = indexBy(entries, (entry) =>
    String(Math.floor((size += lineOf(entry).length) / FILE_CHARACTERS)),
  );
  return [...groups.values()].map((own) => {
    const lines = own.map(lineOf);
    const stamp = sha256Of(...lines).slice(0, 10);
    const path = `${isLocal ? LOCAL_LEDGER : LEDGER}/${today}-${stamp}${ENDING}`;
    return { path, text: ledgerFileOf(lines, stamp), isLocal, entries: own };
  });
}

/** Tells the verdicts that would show something of a page or file which git keeps private. */
async function privacyOf(
  project: Project,
  verdicts: StatementVerdict[],
  places: Map<string, Statement[]>,
): Promise<(verdict: StatementVerdict) => boolean> {
  const sourcesOf = ({ id, evidence = [] }: StatementVerdict): string[] => [
    ...(places.get(id) ?? []).map(({ page }) => page.path),
    ...evidence.flatMap((citation) => ('path' in citation ? [citation.path] : [])),
  ];
  const sources = [...new Set(verdicts.flatMap(sourcesOf))];
  const found = await project.workspace.tooPrivateFor?.([`${LEDGER}/new${ENDING}`], sources);
  const hidden = new Set(found ?? sources);
  return (verdict) => sourcesOf(verdict).some((path) => hidden.has(path));
}

/** A teammate may have pages that this checkout lacks, or that the settings here leave out. Lost text may be restored. */
async function seesAllPages(project: Project, pages: Pages): Promise<boolean> {
  const [{ listing }, { instructionFiles, exclude }] = await Promise.all([project.tree(), configOf(project)]);
  return (
    instructionFiles &&
    exclude.length === 0 &&
    listing.absentFiles.length === 0 &&
    pageFilesOf(pages).every(({ document }) => document) &&
    (await lossesOf(project)).length === 0
  );
}

/** Adds the verdicts that are news, and deletes each file whose verdicts are all replaced or on statements that are gone. */
export async function ledgerChanges(
  project: Project,
  pages: Pages,
  verdicts: StatementVerdict[],
  now: Date,
): Promise<Changes & { local: number }> {
  const { today } = project.workspace;
  const ledger = await ledgerOf(project);
  const entries = verdicts.flatMap((verdict): Entry[] => {
    const earlier = ledger.verdicts.get(verdict.id);
    if (earlier && isSame(earlier, verdict)) return [];
    // A teammate's clock may be ahead of ours.
    const after = earlier && !isFromTheFuture(earlier, today) ? Date.parse(earlier.time) + 1 : 0;
    return [{ ...verdict, time: new Date(Math.max(now.getTime(), after)).toISOString() }];
  });
  if (entries.length === 0) return { changes: [], notes: [], local: 0 };

  const places = indexBy(pageSetsOf(pages).flatMap(statementsOf), ({ id }) => id);
  const isPrivate = await privacyOf(project, entries, places);
  const local = entries.filter(isPrivate);
  const shared = entries.filter((entry) => !isPrivate(entry));
  const added = [...newFiles(shared, false, today), ...newFiles(local, true, today)];

  const all = [...ledger.files, ...added];
  const ours = verdictsIn(all, today);
  // Teammates still need what only a local verdict replaces.
  const theirs = verdictsIn(
    all.filter(({ isLocal }) => !isLocal),
    today,
  );
  const isWhole = await seesAllPages(project, pages);
  const isGone = ({ id, time }: Entry, isLocal: boolean): boolean =>
    isWhole && !places.has(id) && (!isLocal || time < addDays(today, -DAYS_OF_A_BRANCH));
  const isOutdated = ({ entries: own, isLocal, fault }: LedgerFile): boolean =>
    !fault &&
    own.every((entry) => (isLocal ? ours : theirs).get(entry.id) !== entry || isGone(entry, isLocal));
  return {
    local: local.length,
    notes:
      shared.length > 0 && ledger.files.every(({ isLocal }) => isLocal)
        ? [message('The verdicts are kept in {0}. Commit that folder with the bank.', LEDGER)]
        : [],
    changes: [
      ...added.map(({ path, text }): FileChange => ({ kind: 'create', path, text })),
      ...ledger.files
        .filter(isOutdated)
        .map(({ path, text }): FileChange => ({ kind: 'delete', path, expected: text, mayBeGone: true })),
    ],
  };
}
