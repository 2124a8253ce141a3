// The statements that a change bears on, so that whoever made it can mend them in the same task.
import type { Bank } from '../bank/bank';
import { message, type Message } from '../base/message';
import { withoutHiddenText } from '../base/quoting/markdownLine';
import { textIn } from '../base/textIn';
import { parseDocument } from '../markdown/parse';
import { textsBefore, type ChangeSince } from '../project/changeSince';
import { isCode, showsUse } from '../project/fileKinds';
import { PathIndex } from '../project/pathIndex';
import type { Project } from '../project/project';
import type { Assessment } from './assessment';
import { holdersOf } from './evidence/absence';
import type { Sighting } from './evidence/recheck';
import { filesNamedBy, namesOf } from './statements/names';
import { statementsOf } from './statements/statements';

/** Of more changed files than this, only the names are looked for. */
const FILES_COMPARED = 200;

export interface Touched {
  assessment: Assessment;
  why: Message;
}

export function describeBreak({ citation, path = '' }: Sighting): Message {
  if ('absent' in citation) return message('The code now has "{0}".', withoutHiddenText(citation.absent));
  return citation.quote === undefined
    ? message('{0} is gone.', withoutHiddenText(path))
    : message('{0} no longer has the line that was cited.', withoutHiddenText(path));
}

const linesIn = (text = ''): Set<string> =>
  new Set(text.split(/[\r\n]+/).map((line) => line.replace(/\s+/g, ' ').trim()));

/** The words on the lines that went or were altered, each with its file. A new line only uses what is there. */
async function changedWordsOf(project: Project, { base, paths }: ChangeSince): Promise<Map<string, string>> {
  const compared = paths.filter(showsUse).slice(0, FILES_COMPARED);
  const before = await textsBefore(project, base, compared);
  const words = new Map<string, string>();
  for (const path of compared) {
    const now = linesIn(await textIn(project.workspace.files, path));
    for (const line of linesIn(before(path)))
      for (const word of now.has(line) ? [] : (line.match(/\w+/g) ?? [])) words.set(word, path);
  }
  return words;
}

/** Those whose evidence the change broke, and then the unverified ones that name what it changed. */
export async function touchedBy(
  project: Project,
  assessments: Assessment[],
  change: ChangeSince,
): Promise<Touched[]> {
  const changed = new PathIndex(change.paths);
  const doubted = assessments.filter(({ status }) => status === 'evidence-changed');
  const breaksOf = ({ sightings }: Assessment): Sighting[] =>
    sightings.filter(({ state }) => state === 'broken');
  const arrivals = doubted
    .flatMap(breaksOf)
    .flatMap(({ citation }) => ('absent' in citation ? [citation.absent] : []));
  const holders = await holdersOf(project, arrivals);
  const broken = doubted.flatMap((assessment) => {
    const found = breaksOf(assessment).find(({ citation, path }) =>
      [
        ...(path === undefined ? [] : [path]),
        ...('absent' in citation ? holders(citation.absent) : [citation.path]),
      ].some((file) => changed.has(file)),
    );
    return found ? [{ assessment, why: describeBreak(found) }] : [];
  });

  const unverified = assessments.filter(({ status }) => status === 'new');
  if (unverified.length === 0 || !change.paths.some(isCode)) return broken;
  const [tree, words] = await Promise.all([project.tree(), changedWordsOf(project, change)]);
  const files = new PathIndex([...new Set([...tree.files, ...change.paths])]);
  const naming = unverified.flatMap((assessment) => {
    const { symbols, numbers } = namesOf(assessment.statement);
    const word = [...symbols, ...numbers].find((each) => words.has(each));
    const file = filesNamedBy(assessment.statement, files).find((path) => changed.hasFile(path));
    if (word !== undefined)
      return [
        {
          assessment,
          why: message('It names {0}, which changed in {1}.', word, withoutHiddenText(words.get(word) ?? '')),
        },
      ];
    return file === undefined
      ? []
      : [{ assessment, why: message('It names {0}, which changed.', withoutHiddenText(file)) }];
  });
  return [...broken, ...naming];
}

/** The ids of the statements that the banks did not have in that commit. */
export async function writtenSince(
  project: Project,
  banks: Bank[],
  { base, paths }: ChangeSince,
): Promise<Set<string>> {
  const pages = banks.flatMap(({ files }) => files).filter(({ path }) => paths.includes(path));
  const before = await textsBefore(
    project,
    base,
    pages.map(({ path }) => path),
  );
  const earlier = banks.map((bank) => ({
    ...bank,
    files: bank.files.map((file) =>
      pages.includes(file) ? { ...file, document: parseDocument(before(file.path) ?? '') } : file,
    ),
  }));
  const known = new Set(earlier.flatMap(statementsOf).map(({ id }) => id));
  return new Set(banks.flatMap(statementsOf).flatMap(({ id }) => (known.has(id) ? [] : [id])));
}
