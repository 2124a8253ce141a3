import type { Block } from '../markdown/document';
import { isOrdinarySpelling, mayOpenName, technologiesNamed } from '../project/technologies/catalogue';
import type { DependencyMention } from './claim';
import { findCue, hasCue, opensWithCue } from './cues';
import { pastedDependenciesOf } from './pastedManifests';
import { shapeOf } from './pathWords';
import { isDiagram } from './shell';
import { versionAt, type ReadVersion } from './versions';
import { blankOut, linesOf, spaces, withoutAddresses, type Line } from './wording';

const TOKEN = /(?:@[\w-]+\/|(?:[a-z]+\.)+[a-z]+\/(?:[\w.-]+\/)*|\.(?=NET))?[A-Za-z](?:[\w.#+-]*[\w#]|\+\+)?/g;
/** A number that is near, or the end of a table cell. */
const MAY_HAVE_VERSION = /(?: version)?[^a-z\d]*(?:v(?:er(?:sion)?)?\.? ?)?\d| *(?:\||$)/iy;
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
  if (/ {2}|[^\w .#+@/-]/.test(spelling)) return false;
  return technologiesNamed(spelling).some(
    ({ name, aliases }) =>
      !/ (?!js$)[a-z]/.test(spelling) || [name, ...aliases].some((known) => /[ -]/.test(known)),
  );
}

function versionAfter({ text, start }: Line, at: number): ReadVersion | undefined {
  const gap = /^(?: [Vv]ersion)? {0,5}[:：(（@]? {0,5}/.exec(text.slice(at, at + 20))?.[0] ?? '';
  const version = versionAt(text, at + gap.length, start);
  if (!version?.isBare) return version;
  const rest = text.slice(version.next);
  const [number = 0] = version.numbers;
  // "Jest 45 tests", "Vite: 5173"
  const isCount = gap.trim() === '' ? /^ *(?:[a-z]+s\b|[件個个つ])/.test(rest) : !BOUNDARY.test(rest);
  return number === 0 || number > 99 || isCount ? undefined : version;
}

/** In a table, a cell that is only a name owns the one cell that is only a version. */
function versionInRow({ text, start }: Line): ReadVersion | undefined {
  const cells = [...text.matchAll(/(?<=\|) *(?=[^| ])/g)].flatMap((cell) => {
    const version = versionAt(text, cell.index + cell[0].length, start);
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
): DependencyMention['place'] {
  // "Helm charts" names Helm; "Redux pattern" and "Storybook Addons" name something else.
  const isWhole =
    hasVersion ||
    BOUNDARY.test(after) ||
    opensWithCue('and', after.slice(0, 14)) ||
    (isKnown && /^ +(?!pattern|style|like|syntax|format|convention|compatible)[a-z]/.test(after));
  if (!isWhole) return 'passing';
  if (!/\p{L}/u.test(before)) return 'subject';
  const joiner = findCue('and', before.trimEnd().split(' ').at(-1) ?? '');
  // After a capitalised word it may be the end of a longer name.
  const standsAlone = isKnown && /(?:\b[a-z]+|[^ -~]) *$/.test(before);
  return SEPARATOR.test(before) || joiner || standsAlone ? 'listed' : 'passing';
}

/** Most words are: no technology's, not written as a package, and with no version after them. */
function isPlainWord(word: string, text: string, start: number): boolean {
  MAY_HAVE_VERSION.lastIndex = start + word.length;
  return !word.includes('-') && !mayOpenName(word) && !MAY_HAVE_VERSION.test(text);
}

function mentionsIn(line: Line, block: Block): DependencyMention[] {
  const { text } = line;
  const tokens = [...text.matchAll(TOKEN)];
  const mentions: DependencyMention[] = [];
  for (let at = 0; at < tokens.length; at += 1) {
    const start = tokens[at]?.index ?? 0;
    const word = tokens[at]?.[0] ?? '';
    if (
      at > 0 &&
      isPlainWord(word, text, start) &&
      !block.spans.some((span) => span.start === line.start + start)
    )
      continue;
    const spellings = tokens
      .slice(at, at + LONGEST_NAME)
      .map((token) => text.slice(start, token.index + token[0].length));
    const known = spellings.findLastIndex(isKnownName);
    const name = spellings[Math.max(0, known)] ?? '';
    at += Math.max(0, known);
    const [before, after] = [text.slice(0, start), text.slice(start + name.length)];
    if (/[\w.\\]$/.test(before) || (known < 0 && shapeOf(name) === 'file' && !name.endsWith('.js'))) continue;

    const isCell = block.kind === 'row' && /(?:^|\|) *$/.test(before) && /^ *(?:\||$)/.test(after);
    const version = versionAfter(line, start + name.length) ?? (isCell ? versionInRow(line) : undefined);
    if (version && hasCue('orLater', before.slice(-24))) version.floor = true;
    const place = placeOf(
      before,
      after,
      version !== undefined,
      /[A-Z-]/.test(name) &&
        technologiesNamed(name).some((technology) => !isOrdinarySpelling(technology, name)),
    );
    const range = { start: line.start + start, end: line.start + start + name.length };
    const isCode = block.spans.some((span) => span.kind === 'code' && span.start === range.start);
    const isWrittenAsPackage = isCode || /^[@a-z][a-z\d/]*-/.test(name);
    if (known < 0 && !version && place !== 'subject' && !isWrittenAsPackage) continue;
    const isChoice = hasCue('or', `${before.slice(-40)} ${after.slice(0, 40)}`);
    const joinedBy = isChoice ? 'or' : /\/ *$/.test(before) || /^ *\//.test(after) ? 'slash' : undefined;
    mentions.push({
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
  return mentions;
}

export function dependenciesOf(block: Block): DependencyMention[] {
  if (block.kind === 'html') return [];
  if (isDiagram(block)) {
    const named = linesOf(block, withoutAddresses(block.text)).flatMap((line) => mentionsIn(line, block));
    return named
      .filter(({ technologies }) => technologies.length > 0)
      .map((mention) => ({ ...mention, place: 'passing' }));
  }
  if (block.kind === 'code') return pastedDependenciesOf(block);
  return linesOf(block, namesText(block)).flatMap((line) => mentionsIn(line, block));
}
