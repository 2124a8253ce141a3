import { findCue } from '../../language/cues';
import type { Block } from '../../markdown/document';
import type { Ecosystem } from '../../project/manifests/manifest';
import { isOrdinarySpelling, technologiesNamed } from '../../project/technologies/catalogue';
import type { Technology } from '../../project/technologies/technology';
import type { Claim } from '../claim';
import { isUnder } from './headings';
import type { Line } from './wording';

export interface ClaimedVersion {
  /** Where the digits start, from the start of the block. */
  offset: number;
  digits: string;
  numbers: number[];
  /** `20+` or `>=20`. */
  floor: boolean;
}

export interface DependencyClaim extends Claim {
  name: string;
  /** What the name stands for in the catalogue, if anything. */
  technologies: Technology[];
  /** For an entry of a pasted manifest: those that write entries this way. */
  ecosystems?: Ecosystem[];
  isCode?: boolean;
  /** One of a choice: "Jest or Vitest". A slash may mean a choice too. */
  joinedBy?: 'or' | 'slash';
  version?: ClaimedVersion;
  /** `subject` opens its list item or row; `listed` opens a later part of it; `passing` is inside a sentence. */
  place: 'manifest' | 'subject' | 'listed' | 'passing';
}

const VERSION =
  /(>=?|≥|\^|~=?|==?)? ?(v(?:er(?:sion)?)?\.? ?)?(\d{1,4}(?:\.\d{1,6}){0,3})(\.[x*]){0,2}(\+)?/iy;

export interface ReadVersion extends ClaimedVersion {
  /** Nothing but a number, which could as well be a count or a port. */
  isBare: boolean;
  /** Where the text goes on. */
  next: number;
}

/** Reads a version at `at` in a line of the block. */
export function versionAt({ text: line, start }: Line, at: number, block: Block): ReadVersion | undefined {
  VERSION.lastIndex = at;
  const [whole, operator, prefix, digits, wildcard, plus] = VERSION.exec(line) ?? [];
  if (!whole || !digits) return undefined;
  const next = at + whole.length;
  const rest = line.slice(next);
  // A unit, a span or a choice of versions.
  if (
    /^(?:[\w%]|\.\d|-(?!alpha|beta|rc|alpine|slim)[a-z]| ?(?:[-–~/]|\|\||or) ?[v^~]?\d|,\d| ?(?:ms|[kmg]b|px)\b)/i.test(
      rest,
    )
  )
    return undefined;
  const floor =
    /[>≥]/.test(operator ?? '') || plus !== undefined || findCue('orLater', rest.slice(0, 24)) !== undefined;
  return {
    offset: start - block.range.start + at + whole.indexOf(digits),
    digits,
    numbers: digits.split('.').map(Number),
    floor,
    isBare: !operator && !prefix && !wildcard && !plus && !digits.includes('.'),
    next,
  };
}

/** `react-dropzone` and `@scope/name`, but not "file-based" or "react-like". */
function isOfKnownFamily(name: string): boolean {
  const [, family = ''] = /^(\w+)-(?!based|like|style|specific|compatible|first|only)/.exec(name) ?? [];
  return name.startsWith('@') || technologiesNamed(family).some(({ kind }) => kind !== 'service');
}

/** `left-pad`, `@scope/name` and `AcmeKit 1.2` are written as no plain word is; so is a list entry in lower case. */
function looksLikePackage({ name, place, isCode, version }: DependencyClaim): boolean {
  if (/^[@a-z][a-z\d./_-]+$/.test(name))
    return place === 'subject' || isCode === true || isOfKnownFamily(name);
  return (
    /^[A-Z]\w*[a-z][A-Z.]/.test(name) &&
    ((isCode === true && name.includes('.')) || (version?.numbers.length ?? 0) > 1)
  );
}

/** Whether the words can only mean a dependency. */
export function namesDependency(claim: DependencyClaim): boolean {
  const { technologies, place, name, block } = claim;
  if (place === 'manifest') return true;
  if (technologies.some(({ kind }) => kind === 'language' || kind === 'runtime') || name.length < 3)
    return false;
  const isInStack = (): boolean => place !== 'passing' && isUnder(block, 'stackHeading');
  if (technologies.length === 0) return looksLikePackage(claim) && isInStack();
  if (!technologies.some((technology) => isOrdinarySpelling(technology, name))) return true;
  return (
    isInStack() && !isLabel(claim) && (claim.isCode === true || /^[A-Z]/.test(name) || place === 'subject')
  );
}

/** In "Motion: GSAP" the first word is a label; in "Express: web server" it is a name. */
function isLabel({ block, range }: DependencyClaim): boolean {
  const [, value] =
    /^[*_\s]*[:：][*_`\s]*([\w.@/-]+)/.exec(block.text.slice(range.end - block.range.start)) ?? [];
  return value !== undefined && (technologiesNamed(value).length > 0 || /[A-Z].*[A-Z]|\d/.test(value));
}

/** Too weak to say that something never came, but enough to recognise a package that was removed. */
export function mayNameDependency(claim: DependencyClaim): boolean {
  const { technologies, name, place, isCode, block } = claim;
  if (namesDependency(claim)) return true;
  if (technologies.length > 0 || name.length < 4) return false;
  return (
    isCode === true ||
    isOfKnownFamily(name) ||
    (place === 'subject' && !isLabel(claim) && isUnder(block, 'stackHeading'))
  );
}
