import { lineStartsOf, positionAt } from '../../base/range';
import { onDemand, remembering } from '../../base/remembering';
import type { Dependency, Ecosystem } from '../manifests/manifest';
import { canonicalName } from '../manifests/names';
import { AI } from './areas/ai';
import { DATA } from './areas/data';
import { DOTNET } from './areas/dotnet';
import { GO } from './areas/go';
import { INFRASTRUCTURE } from './areas/infrastructure';
import { INTERFACE } from './areas/interface';
import { JVM } from './areas/jvm';
import { LANGUAGES } from './areas/languages';
import { MOBILE } from './areas/mobile';
import { NODE } from './areas/node';
import { PHP } from './areas/php';
import { PYTHON } from './areas/python';
import { RUBY } from './areas/ruby';
import { RUST } from './areas/rust';
import { TESTING } from './areas/testing';
import { WEB } from './areas/web';
import type { Packages, Technology } from './technology';

export type { Technology, TechnologyKind } from './technology';

type Package = Pick<Dependency, 'ecosystem' | 'name'>;

export const TECHNOLOGIES: Technology[] = [
  LANGUAGES,
  WEB,
  INTERFACE,
  NODE,
  PYTHON,
  JVM,
  DOTNET,
  RUST,
  GO,
  PHP,
  RUBY,
  MOBILE,
  DATA,
  INFRASTRUCTURE,
  TESTING,
  AI,
].flat();

/** The form in which spellings are compared. `#` and `+` stay, or C, C# and C++ would be one. */
export function spellingKey(spelling: string): string {
  return spelling.toLowerCase().replace(/(?!^)\.|[\s_-]/g, '');
}

const spellings = onDemand(() => {
  // As `spellingKey`, for all of the catalogue in one step.
  const keys = TECHNOLOGIES.map(({ listedNames }) => listedNames)
    .join('\n')
    .toLowerCase()
    .replace(/(?<=[^|\n])\.|[ _?-]/g, '')
    .split('\n');
  const index = new Map<string, Technology[]>();
  TECHNOLOGIES.forEach((technology, at) => {
    for (const key of keys[at]?.split('|') ?? []) {
      const named = index.get(key);
      if (!named) index.set(key, [technology]);
      else if (!named.includes(technology)) named.push(technology);
    }
  });
  return index;
});

/** By their first two letters, the keys with a line break before each. */
const keysByOpening = onDemand(() => {
  const groups = new Map<string, string>();
  spellings().forEach((_, key) =>
    groups.set(key.slice(0, 2), `${groups.get(key.slice(0, 2)) ?? ''}\n${key}`),
  );
  return groups;
});

/** More than one where ecosystems share a name. */
export const technologiesNamed = remembering((name) => spellings().get(spellingKey(name)) ?? []);

/** False if no technology's name starts with these words. */
export const mayOpenName = remembering((words) => {
  const key = spellingKey(words);
  return key.length < 2 || (keysByOpening().get(key.slice(0, 2))?.includes(`\n${key}`) ?? false);
});

/** Whether this very spelling could be an everyday word. */
export function isOrdinarySpelling(technology: Technology, spelling: string): boolean {
  return technology.ordinarySpellings.some((ordinary) => spellingKey(ordinary) === spellingKey(spelling));
}

function matches(pattern: string, ecosystem: Ecosystem, name: string): boolean {
  const canonical = canonicalName(ecosystem, pattern);
  return pattern.endsWith('*') ? name.startsWith(canonical.slice(0, -1)) : name === canonical;
}

function lists(packages: Packages, { ecosystem, name }: Package): boolean {
  const patterns = packages[ecosystem];
  if (!patterns) return false;
  const canonical = canonicalName(ecosystem, name);
  return patterns.some((pattern) => matches(pattern, ecosystem, canonical));
}

/** Whether the dependency shows that the technology is in use. */
export function providedBy(technology: Technology, dependency: Package): boolean {
  return lists(technology.packages, dependency);
}

/** Whether the dependency's version is the technology's version. */
export function versionedBy(technology: Technology, dependency: Package): boolean {
  return lists(technology.versionFrom, dependency);
}

interface PackageEntry {
  technology: Technology;
  /** Canonical, and without the `*` of a family. */
  name: string;
  isFamily: boolean;
}

/** A line for each technology. */
const packageLists = onDemand(() => {
  const text = TECHNOLOGIES.map(({ listedPackages }) => listedPackages)
    .join('\n')
    .toLowerCase();
  return { text, lineStarts: lineStartsOf(text) };
});

/** Parsing the packages of every entry takes long. A family's name has at least as many letters as an opening. */
const listingOpening = remembering((opening) => {
  const { text, lineStarts } = packageLists();
  const lines = new Set<number>();
  for (let at = text.indexOf(opening); at >= 0; at = text.indexOf(opening, at + 1))
    if (/[:,~]/.test(text.charAt(at - 1))) lines.add(positionAt(lineStarts, at).line);
  return [...lines].flatMap((line) => TECHNOLOGIES[line - 1] ?? []);
});

function packageEntriesLike({ ecosystem, name }: Package): PackageEntry[] {
  const opening = /^@?[a-z\d]{1,4}/.exec(name.toLowerCase())?.[0];
  return (opening ? listingOpening(opening) : []).flatMap((technology) =>
    (technology.packages[ecosystem] ?? []).map((pattern) => ({
      technology,
      name: canonicalName(ecosystem, pattern).replace(/\*$/, ''),
      isFamily: pattern.endsWith('*'),
    })),
  );
}

/**
 * The technology that a dependency stands for best: one that it gives its version to, else one that names it in full,
 * else one whose family it belongs to. Ask `versionedBy` before showing its version beside that name.
 */
export function technologyOf(dependency: Package): Technology | undefined {
  const wanted = canonicalName(dependency.ecosystem, dependency.name);
  const isNamesake = (technology: Technology): boolean => technologiesNamed(wanted).includes(technology);
  const rank = ({ technology, name, isFamily }: PackageEntry): number =>
    (versionedBy(technology, dependency) ? 4 : 0) +
    (isNamesake(technology) ? 2 : 0) +
    // The longer a family's prefix, the more it says.
    (isFamily ? name.length / (wanted.length + 1) : 1);
  return packageEntriesLike(dependency)
    .filter(({ name, isFamily }) => (isFamily ? wanted.startsWith(name) : wanted === name))
    .filter(({ technology }) => !lists(technology.hints, dependency))
    .sort((a, b) => rank(b) - rank(a))[0]?.technology;
}

/** Every technology that includes this one, directly or through others. */
export function bringersOf(technology: Technology): Technology[] {
  const found = new Set([technology]);
  for (const { broughtBy } of found) {
    for (const name of broughtBy) {
      for (const bringer of technologiesNamed(name)) if (bringer.name === name) found.add(bringer);
    }
  }
  return [...found].slice(1);
}

const patternFor = remembering((markers) => {
  const sources = markers.split(' ').map((marker) => marker.replace(/[^\w*]/g, '\\$&').replace('*', '[^/]*'));
  return new RegExp(`(?:^|/)(?:${sources.join('|')})$`, 'i');
});

/** Whether one of these files of the project is one of the markers. */
export function markedBy({ markers }: Pick<Technology, 'markers'>, paths: string[]): boolean {
  const pattern = markers.length > 0 && patternFor(markers.join(' '));
  return pattern && paths.some((path) => pattern.test(path));
}
