import { indexBy } from '../base/grouping';
import { isVariableName } from '../base/names';
import { baseName, withoutExtension } from '../base/paths';
import { escapeRegExp } from '../base/patterns';
import { sha256Of } from '../base/sha256';
import { withoutBlockComments, withoutComment, withoutComments } from './comments';
import { isIncidental, isSourceFile, LOCK_FILES, showsUse } from './fileKinds';
import { blobsHolding, type FormerCode } from './formerCode';
import { grep, searchedFilesOf, type Matching } from './grep';
import type { Commit } from './history';
import type { Project } from './project';

/** How a word occurs in the project. Prose and agent rules do not count, or a bank would confirm itself. */
export type Presence = 'code' | 'lock file' | 'comment' | 'absent' | 'unknown';

/** A word in more files than this is in use, whatever they say. */
const FILES_READ = 40;
const FORMER_FILES_READ = 3;
const LEAST_OVERLAP = 3;
const WALKED_FILES_READ = 5000;

/** A pattern for each word would take longer to build than to run. */
function holdsWord(text: string, word: string): boolean {
  for (let at = text.indexOf(word); at >= 0 && word !== ''; at = text.indexOf(word, at + 1))
    if (!/\w/.test(text.charAt(at - 1) + text.charAt(at + word.length))) return true;
  return false;
}

export function occursIn(text: string, word: string, matching: Matching): boolean {
  if (matching === 'symbol') return holdsWord(text, word);
  for (const found of text.matchAll(new RegExp(escapeRegExp(word), 'gi'))) {
    const [before, after] = [text[found.index - 1] ?? '', text[found.index + word.length] ?? ''];
    const startsWord = !/[a-z]/i.test(before) || /^[A-Z]/.test(found[0]);
    // A long name may have an ending, as in "sonarqubescan"; "immer" is not in "immersive".
    const isTypes = text.endsWith('@types/', found.index);
    if (startsWord && !isTypes && (word.length >= 8 || !/[a-z]/.test(after))) return true;
  }
  return false;
}

/** Only the lines that have the word are looked at, since a generated file may be huge. */
function presenceInLines(text: string, word: string, matching: Matching): Presence {
  let presence: Presence = 'absent';
  const pattern = matching === 'name' && new RegExp(escapeRegExp(word), 'gi');
  const nextFrom = (start: number): number =>
    pattern
      ? (Object.assign(pattern, { lastIndex: start }).exec(text)?.index ?? -1)
      : text.indexOf(word, start);
  for (let at = nextFrom(0); at >= 0;) {
    const end = text.indexOf('\n', at);
    const line = text.slice(text.lastIndexOf('\n', at) + 1, end < 0 ? undefined : end);
    if (occursIn(withoutComment(line), word, matching)) return 'code';
    if (occursIn(line, word, matching)) presence = 'comment';
    at = end < 0 ? -1 : nextFrom(end + 1);
  }
  return presence;
}

function presenceIn(text: string, word: string, matching: Matching): Presence {
  const presence = presenceInLines(text, word, matching);
  return presence === 'code' && presenceInLines(withoutBlockComments(text), word, matching) !== 'code'
    ? 'comment'
    : presence;
}

async function presenceAmong(
  project: Project,
  paths: string[],
  word: string,
  matching: Matching,
  areHits: boolean,
): Promise<Presence> {
  const code = paths.filter(showsUse);
  if (areHits && code.length > FILES_READ) return 'code';
  let presence: Presence =
    areHits && paths.some((path) => LOCK_FILES.has(baseName(path))) ? 'lock file' : 'absent';
  for (const path of code) {
    const content = await (areHits
      ? project.workspace.files.read(path)
      : project.once(`text of ${path}`, () => project.workspace.files.read(path)));
    if (content.kind !== 'text' && areHits) return 'code';
    const inFile = content.kind === 'text' ? presenceIn(content.text, word, matching) : 'absent';
    if (inFile === 'code') return inFile;
    if (presence === 'absent') presence = inFile;
  }
  return presence;
}

/** Git reports the longest match and goes on after it, which hides a name that starts within that match. */
function mayHide(found: string, word: string): boolean {
  const opening = word.slice(0, LEAST_OVERLAP);
  for (let at = found.indexOf(opening); at >= 0; at = found.indexOf(opening, at + 1))
    if (word.startsWith(found.slice(at, at + word.length))) return true;
  return false;
}

async function presencesAmongHits(
  project: Project,
  words: string[],
  matching: Matching,
  hits: Map<string, Set<string>>,
): Promise<Map<string, Presence>> {
  const keys = await searchedFilesOf(project);
  const holdersOf = (word: string): string[] =>
    matching === 'symbol'
      ? [...(hits.get(word) ?? [])]
      : [...new Set([...hits].flatMap(([found, files]) => (mayHide(found, word) ? [...files] : [])))];
  return project.kept.each({
    table: JSON.stringify(['presence', matching, words]),
    mayShelve: true,
    items: words,
    keyOf(word, at) {
      const contents = holdersOf(word).map((path) => keys.get(path));
      return contents.includes(undefined) ? undefined : `${at} ${sha256Of(contents.join('\0'))}`;
    },
    async gather(fresh) {
      const presences: Presence[] = [];
      for (const word of fresh)
        presences.push(await presenceAmong(project, holdersOf(word), word, matching, true));
      return presences;
    },
  });
}

/** One search for all the words. With `name` they must be in lower case. */
export function findInSource(
  project: Project,
  words: string[],
  matching: Matching,
): Promise<Map<string, Presence | undefined>> {
  return project.eachOnce(`${matching} in source`, words, async (fresh) => {
    const [{ files, listing }, hits] = await Promise.all([project.tree(), grep(project, fresh, matching)]);
    if (hits) return presencesAmongHits(project, fresh, matching, hits);
    const mayWalk = !listing.fromGit && files.length <= WALKED_FILES_READ;
    const presences = new Map<string, Presence>();
    for (const word of fresh)
      presences.set(word, mayWalk ? await presenceAmong(project, files, word, matching, false) : 'unknown');
    return presences;
  });
}

export interface Sighting {
  commit: Commit;
  path: string;
  /** It was the project's own, not only something that the project called. */
  wasDefined: boolean;
}

const DEFINING_WORDS =
  'class|interface|struct|enum|protocol|trait|type|record|object|module|function|def|fn|func|fun|const|let|var|val';

function definitionOf(symbol: string): string {
  const name = escapeRegExp(symbol);
  return `\\b(?:${DEFINING_WORDS}) +${name}\\b|\\b${name}\\([^()]{0,200}\\)[^;=()]{0,60}\\{`;
}

function defines(code: string, symbol: string): boolean {
  return isVariableName(symbol) || new RegExp(definitionOf(symbol)).test(code);
}

/** A capitalised word in a string or a label may be any product's name. */
function uses(code: string, symbol: string): boolean {
  if (!/^[A-Z]/.test(symbol) || isVariableName(symbol)) return holdsWord(code, symbol);
  const name = escapeRegExp(symbol);
  const inImport = `\\b(?:import|using|use)\\b[^"'\\n]{0,200}\\b${name}\\b`;
  return new RegExp(
    `${inImport}|(?:\\b(?:new|extends|implements) |<)${name}\\b|\\b${name}(?:[(<]|\\.\\w+\\(|::)`,
  ).test(code);
}

const definingRow = (symbol: string): RegExp =>
  new RegExp(`${definitionOf(symbol)}|^\\s*(?:export +)?${escapeRegExp(symbol)} *[=:]`);

/** The first of a file's lines that defines the symbol, from 1. */
export function definingLine(rows: string[], symbol: string): number | undefined {
  const definition = definingRow(symbol);
  return (
    rows.findIndex((row) => row.includes(symbol) && definition.test(withoutComment(row))) + 1 || undefined
  );
}

export interface SymbolPlace {
  path: string;
  line: number;
  /** Otherwise it is only used there. */
  isDefinition: boolean;
}

/** Where the code defines a symbol, or else where it first uses it. */
export function placeOfSymbol(project: Project, symbol: string): Promise<SymbolPlace | undefined> {
  return project.once(`place of ${symbol}`, async () => {
    const [tree, hits] = await Promise.all([project.tree(), grep(project, [symbol], 'symbol')]);
    const paths = (hits ? [...(hits.get(symbol) ?? [])] : tree.files.slice(0, WALKED_FILES_READ)).filter(
      showsUse,
    );
    const rank = (path: string): number =>
      (withoutExtension(baseName(path)) === symbol ? 0 : 1) +
      (isIncidental(path) ? 2 : 0) +
      (isSourceFile(path) ? 0 : 4);
    const definition = definingRow(symbol);
    let use: SymbolPlace | undefined;
    for (const path of paths.sort((a, b) => rank(a) - rank(b)).slice(0, hits ? FILES_READ : undefined)) {
      const content = await project.workspace.files.read(path);
      if (content.kind !== 'text' || !content.text.includes(symbol)) continue;
      for (const [at, row] of content.text.split(/\r\n?|\n/).entries()) {
        if (!row.includes(symbol) || !occursIn(withoutComment(row), symbol, 'symbol')) continue;
        if (definition.test(row)) return { path, line: at + 1, isDefinition: true };
        use ??= { path, line: at + 1, isDefinition: false };
      }
    }
    return use;
  });
}

/** The newest of the commits in which each symbol stood in the code. */
export function findInFormerCode(
  project: Project,
  symbols: string[],
  { commits, files }: FormerCode,
): Promise<Map<string, Sighting | undefined>> {
  return project.eachOnce(`symbol in ${commits.map(({ id }) => id).join()}`, symbols, async (fresh) => {
    const hits = await blobsHolding(project, fresh, files);
    const byBlob = indexBy(files.entries(), ([, { blob }]) => blob);
    const candidates = [...(hits ?? [])].flatMap(([symbol, blobs]) => {
      const holders = [...blobs]
        .flatMap((blob) => byBlob.get(blob) ?? [])
        .sort(([a], [b]) => a - b)
        .map(([, file]) => ({ symbol, ...file }))
        .filter(({ path }) => isSourceFile(path) || isVariableName(symbol));
      return [...indexBy(holders, ({ commit }) => commit.id).values()].flatMap((inCommit) =>
        inCommit.slice(0, FORMER_FILES_READ),
      );
    });
    const texts = await project.blobs(candidates.map(({ blob }) => blob));
    const sightings = new Map<string, Sighting>();
    for (const { symbol, commit, path, blob } of candidates) {
      if (sightings.get(symbol)?.wasDefined) continue;
      const code = withoutComments(texts.get(blob) ?? '');
      const wasDefined = defines(code, symbol);
      if (holdsWord(code, symbol) && (wasDefined || (!sightings.has(symbol) && uses(code, symbol)))) {
        sightings.set(symbol, { commit, path, wasDefined });
      }
    }
    return sightings;
  });
}
