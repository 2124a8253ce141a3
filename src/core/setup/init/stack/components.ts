// The declared dependencies of all packages, each once, with the part that it plays and how much it matters.
import { indexBy } from '../../../base/grouping';
import { folderOf, isInside } from '../../../base/paths';
import { code, isPlainName } from '../../../base/quoting/markdownLine';
import type { Dependency, Manifest } from '../../../project/manifests/manifest';
import {
  providedBy,
  technologiesNamed,
  technologyOf,
  versionedBy,
  type Technology,
} from '../../../project/technologies/catalogue';
import { partOf, STORES, type Part } from '../../../project/technologies/parts';
import type { Survey } from '../survey';
import { importCounter, type SourceFile } from './sources';

interface Declaration {
  part: Part;
  name: string;
  /** Where the dependency's version is that of the name. */
  version?: string;
  manifest: Manifest;
  dependency: Dependency;
  technology?: Technology;
}

export interface Component extends Declaration {
  /** The package that it belongs to. */
  folder: string;
  weight: number;
}

const MOST_MANIFESTS = 200;
/** What builds the documentation or helps the developers is not what the product is made of. */
const SIDE_FOLDER = /(?:^|\/)(?:docs?|documentation|scripts|tools|perf|poc|archive|backups?)\//i;
/** Among a product's own dependencies, these drive a browser, parse or mock. */
const NOT_ONLY_FOR_TESTS = /^(?:playwright(?:-core)?|pest|webdriverio)$/i;
/** Being in the catalogue counts as much as this many importing files. */
const KNOWN = 3;

/** A version catalogue or an Xcode project lies in a folder of its package. */
const packageOf = ({ path }: Manifest): string =>
  folderOf(path).replace(/(?:^|\/)(?:gradle|requirements|ProjectSettings|[^/]+\.xcodeproj)$/, '');

/** An npm scope is no proof: `@fastify/busboy` is used without Fastify, which would be declared itself. */
function technologyShownBy(dependency: Dependency): Technology | undefined {
  const { ecosystem, name } = dependency;
  const technology = technologyOf(dependency);
  if (ecosystem !== 'npm' || !technology?.versionFrom.npm?.length) return technology;
  return versionedBy(technology, dependency) || technology.packages.npm?.includes(name)
    ? technology
    : undefined;
}

/** As declared. Markdown would take a pair of `*` for emphasis, and `x` means the same. */
function versionOf({ ecosystem, version }: Dependency): string | undefined {
  const written = ecosystem === 'image' ? version?.text.replace(/-.*/, '') : version?.text;
  const text = written?.replace(/^==\s*/, '').replaceAll('*', 'x');
  return text && /^(?=.*\d)[\w\s.,^~<>=!|+-]{1,24}$/.test(text) ? text.replace(/\s+/g, ' ') : undefined;
}

function partPlayed(technology: Technology, { ecosystem, name, scope }: Dependency): Part {
  const part = partOf(technology);
  if (part === 'tests') {
    if (scope !== 'dev' && NOT_ONLY_FOR_TESTS.test(name)) return ecosystem === 'cargo' ? 'minor' : 'library';
    return ecosystem === 'ruby' && name === 'mocha' ? 'minor' : part;
  }
  // A bundled front end has even its framework among the tools.
  const isForDevelopers = part === 'data' || part === 'library' || technology.kind === 'library';
  return scope === 'dev' && isForDevelopers ? 'minor' : part;
}

function declarationsOf(manifest: Manifest, dependency: Dependency, stores: Technology[]): Declaration[] {
  const { ecosystem, name, scope } = dependency;
  if (scope === 'indirect' || name.startsWith('@types/')) return [];
  const technology = technologyShownBy(dependency);
  const driven = stores.filter((store) => store !== technology && providedBy(store, dependency));
  const known = [...(technology ? [technology] : []), ...driven].map((each) => ({
    part: partPlayed(each, dependency),
    name: each.name,
    version: versionedBy(each, dependency) ? versionOf(dependency) : undefined,
    technology: each,
    manifest,
    dependency,
  }));
  const version = versionOf(dependency);
  const isWorthNaming = scope === 'main' && ecosystem !== 'image' && isPlainName(name);
  return known.length > 0 || !isWorthNaming
    ? known
    : [{ part: 'library', name: code(name), version, manifest, dependency }];
}

/** A version is given where the root states it or all packages agree. An image's counts only if there is no other. */
function oneOf(declarations: Declaration[]): Declaration | undefined {
  const versioned = declarations.filter(({ version }) => version);
  const stated = versioned.filter(({ dependency }) => dependency.ecosystem !== 'image');
  const [first, ...others] = stated.length > 0 ? stated : versioned;
  if (!first) return declarations[0];
  const isAgreed = others.every(({ version }) => version === first.version);
  return isAgreed || packageOf(first.manifest) === '' ? first : { ...first, version: undefined };
}

/** The weightiest first. */
export function componentsOf(survey: Survey, sources: SourceFile[]): Component[] {
  const all = survey.manifests.slice(0, MOST_MANIFESTS);
  const central = all.filter(({ path }) => !SIDE_FOLDER.test(path));
  const manifests = central.some(({ dependencies }) => dependencies.length > 0) ? central : all;
  const stores = STORES.flatMap((name) => technologiesNamed(name).filter((each) => each.name === name));
  const declaredIn = (manifest: Manifest): Declaration[] =>
    manifest.dependencies.flatMap((dependency) => declarationsOf(manifest, dependency, stores));
  const ownPackages = new Set(all.map(({ name }) => name));
  const declarations = [
    ...manifests.flatMap(declaredIn),
    ...survey.testManifests.flatMap(declaredIn).filter(({ part }) => part === 'tests'),
  ].filter(
    ({ part, dependency, technology }) =>
      part !== 'minor' && (technology ?? !ownPackages.has(dependency.name)),
  );

  const importsOf = importCounter(sources);
  const sizeOf = (manifest: Manifest): number =>
    sources.filter(({ path }) => isInside(packageOf(manifest), path)).length;
  const sizes = new Map(manifests.map((manifest) => [manifest, sizeOf(manifest)]));
  const bySize = (a: Declaration, b: Declaration): number =>
    (sizes.get(b.manifest) ?? 0) - (sizes.get(a.manifest) ?? 0);

  const groups = [...indexBy(declarations.sort(bySize), ({ part, name }) => `${part} ${name}`).values()];
  const components = groups.flatMap((group): Component[] => {
    const chosen = oneOf(group);
    if (!chosen || (chosen.part === 'version' && !chosen.version)) return [];
    const imports = Math.max(...group.map(({ dependency }) => importsOf(dependency)));
    // One Maven group holds many packages, so its imports say less about each.
    const weight = chosen.technology
      ? KNOWN + imports
      : imports / (chosen.dependency.ecosystem === 'maven' ? 4 : 1);
    return [{ ...chosen, folder: packageOf(chosen.manifest), weight }];
  });
  return components.sort((a, b) => b.weight - a.weight);
}
