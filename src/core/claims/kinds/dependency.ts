import { message } from '../../base/message';
import { hasLetter } from '../../base/names';
import { rememberingFor } from '../../base/remembering';
import { findCue, hasCue, opensWithCue } from '../../language/cues';
import type { Block } from '../../markdown/document';
import { formerManifests, removalAmong, type FormerManifest } from '../../project/formerManifests';
import { loadedAmong } from '../../project/loading';
import type { Project } from '../../project/project';
import { findInSource } from '../../project/sourceSearch';
import { isOrdinarySpelling, mayOpenName, technologiesNamed } from '../../project/technologies/catalogue';
import { UNKNOWN, type ClaimKind } from '../claim';
import {
  Declarations,
  declarationsOf,
  describeDeclarations,
  isDirect,
  type Declaration,
} from '../evidence/declarations';
import { removedFromManifest } from '../evidence/manifests';
import { searchWordsOf, Usage } from '../evidence/usage';
import {
  mayNameDependency,
  versionAt,
  type DependencyClaim,
  type ReadVersion,
} from '../reading/dependencyWords';
import { isUnder } from '../reading/headings';
import { pastedDependenciesOf } from '../reading/pastedManifests';
import { shapeOf } from '../reading/pathWords';
import { isDiagram } from '../reading/shell';
import { blankOut, linesOf, spaces, withoutAddresses, type Line } from '../reading/wording';

const TOKEN = /(?:@[\w-]+\/|(?:[a-z]+\.)+[a-z]+\/(?:[\w.-]+\/)*|\.(?=NET))?[A-Za-z](?:[\w.#+-]*[\w#]|\+\+)?/g;
const NUMBER_NEAR = /(?: version)?[^a-z\d]*(?:v(?:er(?:sion)?)?\.? ?)?\d/iy;
/** A dash more often opens a remark, so after one it takes the "v": "React (UI) - v19". */
const BEFORE_VERSION = /^(?: \([\w ]+\))? +[-–—] (?=v\d)|^(?: [Vv]ersion)? {0,5}[:：(（@]? {0,5}/;
const END_OF_CELL = / *(?:\||$)/y;
const PACKAGE_LIKE = /^[@a-z][a-z\d/]*-/;
const LONGEST_NAME = 4;
const SEPARATOR = /(?:[:：,，、;+&/|(（・]|\s[-–—])\s*$/;
const BOUNDARY = /^\s*(?:$|[:：,，、;+&/|()（）・。<>=~^[]|\.(?:\s|$)|[-–—]\s)/;

/** Emphasis, backticks and link syntax become spaces. So do code spans that hold a command or a path. */
function namesText(block: Block): string {
  const hidden = block.spans.filter(({ kind, start, end }) => {
    const text = block.text.slice(start - block.range.start, end - block.range.start);
    return (
      kind === 'link' ||
      (kind === 'code' && !/^(?:@?[\w.-]+\/)*[\w.-]+(?: ?[@\s=><^~]+v?\d[\w.-]*)?$/.test(text))
    );
  });
  return withoutAddresses(blankOut(block, hidden)).replace(/^\[[ xX]\]|\]\( *\)|[*`[]|\b__|__\b/g, spaces);
}

/** Spaces do not count in a name, but "check style" is two words and not Checkstyle. */
function isKnownName(spelling: string): boolean {
  const technologies = technologiesNamed(spelling);
  if (technologies.length === 0 || / {2}|[^\w .#+@/-]/.test(spelling)) return false;
  return technologies.some(
    ({ name, aliases }) =>
      !/ (?!js$)[a-z]/.test(spelling) || [name, ...aliases].some((known) => /[ -]/.test(known)),
  );
}

function versionAfter(line: Line, at: number, block: Block): ReadVersion | undefined {
  const { text } = line;
  const gap = BEFORE_VERSION.exec(text.slice(at, at + 40))?.[0] ?? '';
  const version = versionAt(line, at + gap.length, block);
  if (!version?.isBare) return version;
  const rest = text.slice(version.next);
  const [number = 0] = version.numbers;
  // "Jest 45 tests", "Vite: 5173"
  const isCount = gap.trim() === '' ? /^ *(?:[a-z]+s\b|[件個个つ])/.test(rest) : !BOUNDARY.test(rest);
  return number === 0 || number > 99 || isCount ? undefined : version;
}

/** In a table, a cell that is only a name owns the one cell that is only a version. */
function versionInRow(line: Line, block: Block): ReadVersion | undefined {
  const { text } = line;
  const cells = [...text.matchAll(/(?<=\|) *(?=[^| ])/g)].flatMap((cell) => {
    const version = versionAt(line, cell.index + cell[0].length, block);
    return version &&
      /^ *(?:\||$|\()/.test(text.slice(version.next)) &&
      !(version.isBare && (version.numbers[0] ?? 0) > 99)
      ? [version]
      : [];
  });
  return cells.length === 1 ? cells[0] : undefined;
}

function placeOf(
  before: string,
  after: string,
  hasVersion: boolean,
  isKnown: boolean,
): DependencyClaim['place'] {
  // "Helm charts" names Helm; "Redux pattern" and "Storybook Addons" name something else.
  const isWhole =
    hasVersion ||
    BOUNDARY.test(after) ||
    opensWithCue('and', after.slice(0, 14)) ||
    (isKnown && /^ +(?!pattern|style|like|syntax|format|convention|compatible)[a-z]/.test(after));
  if (!isWhole) return 'passing';
  if (!hasLetter(before)) return 'subject';
  const joiner = findCue('and', before.trimEnd().split(' ').at(-1) ?? '');
  // After a capitalised word it may be the end of a longer name.
  const standsAlone = isKnown && /(?:\b[a-z]+|[^ -~]) *$/.test(before);
  return SEPARATOR.test(before) || joiner || standsAlone ? 'listed' : 'passing';
}

/** Most words are not written as a package, and have no version after them. */
function isPlainWord(token: RegExpExecArray, line: Line, block: Block): boolean {
  const { 0: word, index, input } = token;
  NUMBER_NEAR.lastIndex = END_OF_CELL.lastIndex = index + word.length;
  return !(
    PACKAGE_LIKE.test(word) ||
    NUMBER_NEAR.test(input) ||
    (block.kind === 'row' && END_OF_CELL.test(input)) ||
    (block.spans.length > 0 && block.spans.some(({ start }) => start === line.start + index))
  );
}

/** The longest known name that starts with the token at `from`, and how many more tokens it takes. */
function knownNameAt(tokens: RegExpExecArray[], from: number): { name: string; more: number } | undefined {
  let found: { name: string; more: number } | undefined;
  for (let more = 0; more < LONGEST_NAME; more += 1) {
    const last = tokens[from + more];
    const name = more === 0 ? last?.[0] : last?.input.slice(tokens[from]?.index, last.index + last[0].length);
    if (!name || !mayOpenName(name)) break;
    if (isKnownName(name)) found = { name, more };
  }
  return found;
}

/** A line in lower case after one that stops mid-sentence was only wrapped, and opens no entry. */
function wrappedWordsBefore({ text, start }: Line, block: Block): string {
  const offset = start - block.range.start;
  const [, words = ''] = /( [a-z]+)\r?\n$/.exec(block.text.slice(Math.max(0, offset - 30), offset)) ?? [];
  return block.kind !== 'code' && /^\s*[a-z]/.test(text) && words ? `${words} ` : '';
}

function claimsIn(line: Line, block: Block, readsSubject: boolean): DependencyClaim[] {
  const { text } = line;
  const tokens: RegExpExecArray[] = [];
  for (let token = TOKEN.exec(text); token; token = TOKEN.exec(text)) tokens.push(token);
  const claims: DependencyClaim[] = [];
  const isAllPlain = block.kind !== 'row' && block.spans.length === 0 && !/[\d-]/.test(text);
  for (let at = 0; at < tokens.length; at += 1) {
    const first = tokens[at];
    const known = knownNameAt(tokens, at);
    if (!first || (!known && (at > 0 || !readsSubject) && (isAllPlain || isPlainWord(first, line, block))))
      continue;
    const start = first.index;
    const name = known?.name ?? first[0];
    at += known?.more ?? 0;
    const [before, after] = [text.slice(0, start), text.slice(start + name.length)];
    if (/[\w.\\\u00c0-\u024f]$/.test(before) || (!known && shapeOf(name) === 'file' && !name.endsWith('.js')))
      continue;

    const isCell = block.kind === 'row' && /(?:^|\|) *$/.test(before) && /^ *(?:\||$)/.test(after);
    const version =
      versionAfter(line, start + name.length, block) ?? (isCell ? versionInRow(line, block) : undefined);
    if (version && hasCue('orLater', before.slice(-24))) version.floor = true;
    const place = placeOf(
      wrappedWordsBefore(line, block) + before,
      after,
      version !== undefined,
      /[A-Z-]/.test(name) &&
        technologiesNamed(name).some((technology) => !isOrdinarySpelling(technology, name)),
    );
    const range = { start: line.start + start, end: line.start + start + name.length };
    const isCode = block.spans.some((span) => span.kind === 'code' && span.start === range.start);
    const isWrittenAsPackage = isCode || PACKAGE_LIKE.test(name);
    if (!known && !version && place !== 'subject' && !isWrittenAsPackage) continue;
    const isChoice = hasCue('or', `${before.slice(-40)} ${after.slice(0, 40)}`);
    const joinedBy = isChoice ? 'or' : /\/ *$/.test(before) || /^ *\//.test(after) ? 'slash' : undefined;
    claims.push({
      name,
      technologies: technologiesNamed(name),
      version,
      place,
      joinedBy,
      isCode,
      block,
      range,
    });
  }
  return claims;
}

/** With `readsSubjects`, any word that opens a line may be a name, as in a list of the stack. */
export function dependenciesOf(block: Block, readsSubjects: boolean): DependencyClaim[] {
  if (block.kind === 'html') return [];
  if (isDiagram(block)) {
    const named = linesOf(block, withoutAddresses(block.text)).flatMap((line) =>
      claimsIn(line, block, false),
    );
    return named
      .filter(({ technologies }) => technologies.length > 0)
      .map((claim) => ({ ...claim, place: 'passing' }));
  }
  if (block.kind === 'code') return pastedDependenciesOf(block);
  return linesOf(block, namesText(block)).flatMap((line) => claimsIn(line, block, readsSubjects));
}

/** The names that a check asks about. */
export const namesIn = rememberingFor((block: Block) =>
  dependenciesOf(block, isUnder(block, 'stackHeading')),
);

export interface DependencyFacts {
  declarations: Declarations;
  usage: Usage;
  /** It may be declared in what cannot be read. */
  isUnreadable: boolean;
  hasUnlisted: boolean;
}

async function lastDeclaring(project: Project, claim: DependencyClaim): Promise<FormerManifest | undefined> {
  const former = await formerManifests(project);
  const last = declarationsOnceIn(former).bearingOut(claim).find(isDirect);
  if (!last) return undefined;
  return removalAmong(
    former.filter(({ manifest }) => manifest.path === last.manifest.path),
    (manifest) =>
      manifest.dependencies.some(
        (dependency) => dependency.name === last.dependency.name && isDirect({ manifest, dependency }),
      ),
  );
}

const declarationsOnceIn = rememberingFor(
  (former: FormerManifest[]) => new Declarations(former.map(({ manifest }) => manifest)),
);

/** The project uses a package, a tool or a service. */
export const dependencyKind: ClaimKind<DependencyClaim, { declared: Declaration[] }, DependencyFacts> = {
  rule: 'stale-dependency',
  extract: (block, isThorough) => (isThorough ? dependenciesOf(block, true) : namesIn(block)),
  nameOf: ({ name, place }) => (place === 'manifest' ? undefined : name),

  async gather({ project, tree }) {
    const [manifests, declarations] = await Promise.all([project.manifests(), declarationsOf(project)]);
    return {
      declarations,
      usage: await project.once('usage', () => Promise.resolve(new Usage(manifests, declarations, tree))),
      isUnreadable: manifests.some(({ broken }) => broken) || tree.listing.absentFiles.length > 0,
      hasUnlisted: manifests.some(({ hasUnlistedDependencies }) => hasUnlistedDependencies),
    };
  },

  async verify(claim, { project, declarations, usage, isUnreadable, hasUnlisted }) {
    const { name, place } = claim;
    const evidence = { declared: declarations.bearingOut(claim) };
    if (evidence.declared.length > 0) return { status: 'holds', evidence };
    if (isUnreadable || !mayNameDependency(claim)) return UNKNOWN;
    if (usage.hasTrace(claim)) return { status: 'holds', evidence };
    const removal = await lastDeclaring(project, claim);
    if (removal)
      return { status: 'contradicted', evidence, why: removedFromManifest(name, removal), wasThere: true };
    const why =
      place === 'manifest'
        ? message('{0} is in no manifest of this project.', name)
        : message('{0} is not used here: no manifest, configuration or code has it.', name);
    return hasUnlisted ? UNKNOWN : { status: 'contradicted', evidence, why };
  },

  async confirm(contradicted, { project }) {
    const inSource = await findInSource(
      project,
      contradicted.flatMap(({ claim }) => searchWordsOf(claim)),
      'name',
    );
    const removed = contradicted.flatMap(({ claim, verdict }) =>
      verdict.wasThere ? searchWordsOf(claim) : [],
    );
    const lingering = [...new Set(removed)].filter((word) => inSource.get(word) === 'code');
    const loaded = lingering.length > 0 ? await loadedAmong(project, lingering) : new Set();
    return contradicted.map(({ claim, verdict }) => {
      const presences = searchWordsOf(claim).map((word) => inSource.get(word) ?? 'unknown');
      const evidence = { declared: [] };
      // Once a manifest has dropped it, a leftover name is no use.
      const isUsed = verdict.wasThere
        ? claim.place !== 'manifest' && searchWordsOf(claim).some((word) => loaded.has(word))
        : presences.includes('code');
      if (isUsed) return { status: 'holds', evidence };
      return presences.length === 0 || presences.includes('unknown') ? UNKNOWN : { ...verdict, evidence };
    });
  },

  describe(claim, verdict, { project, declarations }) {
    if (verdict.status !== 'holds') return [];
    // A family of packages is shown by the one that gives it its version.
    const versioned = declarations.givingVersion(claim);
    return describeDeclarations(project, versioned.length > 0 ? versioned : verdict.evidence.declared);
  },
};
