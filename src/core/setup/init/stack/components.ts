// The declared dependencies of all packages, each once, with the part that it plays and how much it matters.
import { indexBy } from '../../../base/grouping';
import { baseName, folderOf, isInside } from '../../../base/paths';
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
/** Parts of the platform that are declared like packages. */
const PLATFORM =
  /^(?:Microsoft\.(?:NET\.Sdk|Extensions\.)|System\.|ext-|com\.unity\.(?:modules|ide)\.|golang\.org\/x\/)/;
/** Helpers that every other file imports. */
const SMALL =
  /(?:^|\/)(?:uuid|ulid|cors|errors|base64|futures|async-trait|server-only|tslib|log|regex|typing.extensions|reflect-metadata|prop-types)$|icons\b/;
/** Being in the catalogue counts as much as this many importing files. A framework for styles is hardly imported. */
const KNOWN = 3;
/** One that is neither known nor imported twice is named only among few. */
const LEAST_WEIGHT = 2;
const FEW = 8;

/** A version catalogue or an Xcode project lies in a folder of its package. */
const packageOf = ({ path }: Manifest): string =>
  folderOf(path).replace(/(?:^|\/)(?:gradle|requirements|ProjectSettings|[^/]+\.xcodeproj)$/, '');

/** A scope is no proof: `@fastify/busboy` and `symfony/yaml` are used without the framework, which would be declared itself. */
function isShownBy(technology: Technology, dependency: Dependency): boolean {
  const { ecosystem, name } = dependency;
  if ((ecosystem !== 'npm' && ecosystem !== 'composer') || !technology.versionFrom[ecosystem]?.length)
    return true;
  return versionedBy(technology, dependency) || !!technology.packages[ecosystem]?.includes(name);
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
  return scope === 'dev' && ['library', 'service'].includes(technology.kind) ? 'minor' : part;
}

function declarationsOf(manifest: Manifest, dependency: Dependency, stores: Technology[]): Declaration[] {
  const { ecosystem, name, scope } = dependency;
  if (scope === 'indirect' || name.startsWith('@types/')) return [];
  const technology = technologyOf(dependency);
  if (technology && !isShownBy(technology, dependency)) return [];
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
  const isWorthNaming =
    scope === 'main' &&
    ecosystem !== 'image' &&
    isPlainName(name) &&
    !PLATFORM.test(name) &&
    !SMALL.test(name);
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

/** The image of one container among many may hold some helper's language. */
const isProjectsVersion = ({ version, dependency, manifest }: Declaration): boolean =>
  !!version && (dependency.ecosystem !== 'image' || packageOf(manifest) === '');

/** The weightiest first. */
export function componentsOf(survey: Survey, sources: SourceFile[]): Component[] {
  const all = survey.manifests.slice(0, MOST_MANIFESTS);
  const central = all.filter(({ path }) => !SIDE_FOLDER.test(path));
  const manifests = central.some(({ dependencies }) => dependencies.length > 0) ? central : all;
  const stores = STORES.flatMap((name) => technologiesNamed(name).filter((each) => each.name === name));
  const declaredIn = (manifest: Manifest): Declaration[] =>
    manifest.dependencies.flatMap((dependency) => declarationsOf(manifest, dependency, stores));
  const ownNames = new Set(all.flatMap(({ name, path }) => [name, baseName(folderOf(path))]));
  const isOwnPackage = ({ name, version }: Dependency): boolean =>
    ownNames.has(name.replace(/^.*:/, '')) || !!version?.text.endsWith('-SNAPSHOT');
  const declarations = [
    ...manifests.flatMap(declaredIn),
    ...survey.testManifests.flatMap(declaredIn).filter(({ part }) => part === 'tests'),
  ].filter(
    ({ part, dependency, technology }) => part !== 'minor' && (technology ?? !isOwnPackage(dependency)),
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
    if (!chosen || (chosen.part === 'version' && !isProjectsVersion(chosen))) return [];
    const imports = Math.max(...group.map(({ dependency }) => importsOf(dependency)));
    // One Maven group holds many packages, so its imports say less about each.
    const weight = chosen.technology
      ? (chosen.technology.kind === 'framework' ? 4 * KNOWN : KNOWN) + imports
      : imports / (chosen.dependency.ecosystem === 'maven' ? 4 : 1);
    return [{ ...chosen, folder: packageOf(chosen.manifest), weight }];
  });
  return components
    .sort((a, b) => b.weight - a.weight)
    .filter(({ weight }, at) => weight >= LEAST_WEIGHT || at < FEW);
}
