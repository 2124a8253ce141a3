import type { Ecosystem } from '../manifests/manifest';
import type { Packages, Technology, TechnologyKind } from './technology';

interface Details {
  /**
   * Written like the packages; '' for none. By default a service takes its version from its first image,
   * and anything else from the first package of each ecosystem.
   */
  version?: string;
  /** Separated by spaces. */
  markers?: string;
  /** Separated by `|`, as is `broughtBy`. */
  words?: string;
  broughtBy?: string;
  digits?: 2;
}

/**
 * @param names The name, then its aliases, with `?` after an everyday word: `Next.js|Next?`.
 * @param packages A group an ecosystem: `npm:pg,postgres python:psycopg* image:postgres`. A mere hint has `~` before it.
 */
type Entry = (names: string, packages: string, details?: Details) => Technology;

const split = (text: string | undefined, separator: string): string[] => (text ? text.split(separator) : []);

function parsePackages(text: string): Packages {
  const packages: Packages = {};
  for (const group of split(text, ' ')) {
    const colon = group.indexOf(':');
    (packages[group.slice(0, colon) as Ecosystem] ??= []).push(...group.slice(colon + 1).split(','));
  }
  return packages;
}

function hintsIn(marked: Packages): Packages {
  return Object.fromEntries(
    Object.entries(marked).map(([ecosystem, names]) => [
      ecosystem,
      names.filter((name) => name.startsWith('~')).map((name) => name.slice(1)),
    ]),
  );
}

function defaultVersionSources(kind: TechnologyKind, packages: Packages): Packages {
  return Object.fromEntries(
    Object.entries(packages)
      .filter(([ecosystem]) => kind !== 'service' || ecosystem === 'image')
      // The members of a family are often versioned apart.
      .map(([ecosystem, names]) => [ecosystem, names.slice(0, 1).filter((name) => !/^~|\*$/.test(name))]),
  );
}

/** The lists are parsed on first use: a check needs those of few entries. */
class Listed implements Technology {
  #names: string[] | undefined;
  #packages: Packages | undefined;
  #hints: Packages | undefined;
  #versionFrom: Packages | undefined;

  constructor(
    readonly kind: TechnologyKind,
    private readonly listedNames: string,
    private readonly listedPackages: string,
    private readonly details: Details = {},
  ) {}

  get name(): string {
    return this.names[0] ?? '';
  }

  get aliases(): string[] {
    return this.names.slice(1);
  }

  get ordinarySpellings(): string[] {
    return this.listedNames.match(/[^|]+(?=\?)/g) ?? [];
  }

  get versionDigits(): 1 | 2 {
    return this.details.digits ?? 1;
  }

  get packages(): Packages {
    return (this.#packages ??= parsePackages(this.listedPackages.replaceAll('~', '')));
  }

  get hints(): Packages {
    return (this.#hints ??= hintsIn(parsePackages(this.listedPackages)));
  }

  get versionFrom(): Packages {
    const { version } = this.details;
    return (this.#versionFrom ??=
      version === undefined
        ? defaultVersionSources(this.kind, parsePackages(this.listedPackages))
        : parsePackages(version));
  }

  get markers(): string[] {
    return split(this.details.markers, ' ');
  }

  get words(): string[] {
    return split(this.details.words, '|');
  }

  get broughtBy(): string[] {
    return split(this.details.broughtBy, '|');
  }

  private get names(): string[] {
    return (this.#names ??= this.listedNames.replaceAll('?', '').split('|'));
  }
}

function entryOf(kind: TechnologyKind): Entry {
  return (names, packages, details) => new Listed(kind, names, packages, details);
}

export const language = entryOf('language');
export const runtime = entryOf('runtime');
export const framework = entryOf('framework');
export const library = entryOf('library');
export const tool = entryOf('tool');
export const service = entryOf('service');
