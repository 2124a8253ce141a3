// The statements that a change bears on, so that whoever made it can mend them in the same task.
import type { PageSet } from '../bank/bank';
import { message, type Message } from '../base/message';
import { baseName, withoutExtension } from '../base/paths';
import { withoutHiddenText } from '../base/quoting/markdownLine';
import { parseDocument } from '../markdown/parse';
import { changedWordsOf } from '../project/changedWords';
import { textsBefore, type ChangeSince } from '../project/changeSince';
import { isCode } from '../project/fileKinds';
import { PathIndex } from '../project/pathIndex';
import type { Project } from '../project/project';
import { occursIn } from '../project/sourceSearch';
import { isDue, type Assessment } from './assessment';
import { holdersOf } from './evidence/absence';
import { placeOfQuote } from './evidence/quotes';
import type { Sighting } from './evidence/recheck';
import { ledgerOf } from './ledger/ledger';
import { filesNamedBy, namesOf } from './statements/names';
import type { Statement } from './statements/statement';
import { statementsOf } from './statements/statements';
import { hasQuote, type Citation } from './verdict';

export interface Touched {
  assessment: Assessment;
  reason: 'evidence-changed' | 'names-change';
  why: Message;
}

export function describeBreak({ citation, path = '' }: Sighting): Message {
  if ('absent' in citation) return message('The code now has "{0}".', withoutHiddenText(citation.absent));
  return citation.quote === undefined
    ? message('{0} is gone.', withoutHiddenText(path))
    : message('{0} no longer has the line that was cited.', withoutHiddenText(path));
}

const breaksOf = ({ sightings }: Assessment): Sighting[] =>
  sightings.filter(({ state }) => state === 'broken');

/** Whether a file's text goes against the citation. */
const contradicts = (text: string, citation: Citation): boolean =>
  'absent' in citation
    ? occursIn(text, citation.absent.toLowerCase(), 'name')
    : hasQuote(citation) && !placeOfQuote(text, citation.quote);

async function brokenBy(
  project: Project,
  doubted: Assessment[],
  { base, paths }: ChangeSince,
): Promise<Touched[]> {
  const changed = new PathIndex(paths);
  const breaks = doubted.flatMap(breaksOf);
  const holders = await holdersOf(
    project,
    breaks.flatMap(({ citation }) => ('absent' in citation ? [citation.absent] : [])),
  );
  const filesOf = ({ citation, path }: Sighting): string[] =>
    [
      ...(path === undefined ? [] : [path]),
      ...('absent' in citation ? holders(citation.absent) : [citation.path]),
    ].filter((file) => changed.has(file));
  const { files } = await ledgerOf(project);
  const recordedIn = new Map(files.flatMap(({ path, entries }) => entries.map((entry) => [entry, path])));
  const before = await textsBefore(project, base, [
    ...new Set([
      ...breaks.flatMap(filesOf),
      ...doubted.flatMap(({ entry }) => (entry && recordedIn.get(entry)) ?? []),
    ]),
  ]);
  return doubted.flatMap((assessment) => {
    // A later verdict may cite a line that the commit never had.
    const isFromBefore = before((assessment.entry && recordedIn.get(assessment.entry)) ?? '') !== undefined;
    const wasBroken = (sighting: Sighting): boolean =>
      isFromBefore &&
      filesOf(sighting)
        .map(before)
        .some((text) => text !== undefined && contradicts(text, sighting.citation));
    const found = breaksOf(assessment).find(
      (sighting) => filesOf(sighting).length > 0 && !wasBroken(sighting),
    );
    return found ? [{ assessment, reason: 'evidence-changed' as const, why: describeBreak(found) }] : [];
  });
}

/** By its path, or by the symbol that it is named after. "GitHub" does not mean github.py, nor `server` server.go. */
function filesDescribedBy(statement: Statement, files: PathIndex): string[] {
  const { paths, symbols } = namesOf(statement);
  return filesNamedBy(statement, files).filter(
    (file) =>
      paths.some((path) => baseName(path) === baseName(file)) ||
      symbols.some((symbol) => /[A-Z_]/.test(symbol) && symbol === withoutExtension(baseName(file))),
  );
}

/** Those that name a changed word come first, since most edits leave true what is said of a whole file. */
async function naming(project: Project, unverified: Assessment[], change: ChangeSince): Promise<Touched[]> {
  if (unverified.length === 0 || !change.paths.some(isCode)) return [];
  const symbols = unverified.flatMap(({ statement }) => namesOf(statement).symbols);
  const [tree, { altered, added }] = await Promise.all([
    project.tree(),
    changedWordsOf(project, change, symbols),
  ]);
  const [changed, files] = [
    new Set(change.paths),
    new PathIndex([...new Set([...tree.files, ...change.paths])]),
  ];
  const reason = 'names-change';
  const [byWord, byFile]: [Touched[], Touched[]] = [[], []];
  for (const assessment of unverified) {
    const { statement } = assessment;
    const names = namesOf(statement);
    const placeOf = (word: string): string | undefined =>
      altered.get(word) ?? (statement.isOpen ? added.get(word) : undefined);
    const word = [...names.symbols, ...names.numbers].find(placeOf);
    // A tree, chart or sample only says that the file is there.
    const file = filesDescribedBy(statement, files).find(
      (path) => changed.has(path) && (statement.form === 'prose' || !tree.hasFile(path)),
    );
    if (word !== undefined) {
      const place = withoutHiddenText(placeOf(word) ?? '');
      byWord.push({ assessment, reason, why: message('It names {0}, which changed in {1}.', word, place) });
    } else if (file !== undefined)
      byFile.push({
        assessment,
        reason,
        why: message('It names {0}, which changed.', withoutHiddenText(file)),
      });
  }
  return [...byWord, ...byFile];
}

/**
 * Those whose evidence the change broke, and then the unverified ones that name what it changed.
 * What was written along with the change names it as a matter of course.
 */
export async function touchedBy(
  project: Project,
  assessments: Assessment[],
  change: ChangeSince,
  isWrittenWithIt: (id: string) => boolean = () => false,
): Promise<Touched[]> {
  // The change that breaks a citation may also let a rule refute the statement.
  const unsettled = assessments.filter((each) => isDue(each) || each.status === 'refuted');
  const doubted = unsettled.filter((each) => breaksOf(each).length > 0);
  const unverified = unsettled.filter(
    (each) => breaksOf(each).length === 0 && !isWrittenWithIt(each.statement.id),
  );
  return [...(await brokenBy(project, doubted, change)), ...(await naming(project, unverified, change))];
}

/** The ids of the statements that the pages did not have in that commit. */
export async function writtenSince(
  project: Project,
  pageSets: PageSet[],
  { base, paths }: ChangeSince,
): Promise<Set<string>> {
  const pages = pageSets.flatMap(({ files }) => files).filter(({ path }) => paths.includes(path));
  const before = await textsBefore(
    project,
    base,
    pages.map(({ path }) => path),
  );
  const earlier = pageSets.map((pageSet) => ({
    ...pageSet,
    files: pageSet.files.map((file) =>
      pages.includes(file) ? { ...file, document: parseDocument(before(file.path) ?? '') } : file,
    ),
  }));
  const known = new Set(earlier.flatMap(statementsOf).map(({ id }) => id));
  return new Set(pageSets.flatMap(statementsOf).flatMap(({ id }) => (known.has(id) ? [] : [id])));
}
