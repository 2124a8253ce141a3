import { indexBy } from '../../base/grouping';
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

const spellings = onDemand(() =>
  indexBy(TECHNOLOGIES, ({ name, aliases }) => [...new Set([name, ...aliases].map(spellingKey))]),
);

const keysByOpening = onDemand(() => indexBy(spellings().keys(), (key) => key.slice(0, 2)));

/** More than one where ecosystems share a name. */
export const technologiesNamed = remembering((name) => spellings().get(spellingKey(name)) ?? []);

/** False if no technology's name starts with these words. */
export const mayOpenName = remembering((words) => {
  const key = spellingKey(words);
  return (
    key.length < 2 || (keysByOpening().get(key.slice(0, 2)) ?? []).some((whole) => whole.startsWith(key))
  );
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

/** For each ecosystem. */
const packageEntries = remembering((ecosystem) =>
  TECHNOLOGIES.flatMap((technology) =>
    (technology.packages[ecosystem as Ecosystem] ?? []).map((pattern): PackageEntry => ({
      technology,
      name: canonicalName(ecosystem as Ecosystem, pattern).replace(/\*$/, ''),
      isFamily: pattern.endsWith('*'),
    })),
  ),
);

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
  return packageEntries(dependency.ecosystem)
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
