import type { Ecosystem } from '../manifests/manifest';

/** A `service` is a server or a hosted product, which a project can use without leaving any trace. */
export type TechnologyKind = 'language' | 'runtime' | 'framework' | 'library' | 'tool' | 'service';

/** Package names by ecosystem. A trailing `*` stands for any ending. */
export type Packages = Partial<Record<Ecosystem, string[]>>;

export interface Technology {
  name: string;
  /** Other spellings. Matching ignores case, spaces, dots, dashes and underscores. */
  aliases: string[];
  kind: TechnologyKind;
  /** Any of these shows use. For a service they are its drivers and images. */
  packages: Packages;
  /** Those of `packages` that make use likely, but do not prove it: `passlib` for bcrypt. */
  hints: Packages;
  /** The packages whose version is the technology's own: the `redis` image, but not the `redis` client. */
  versionFrom: Packages;
  /** File names that show use, in any folder; `*` stands for any text. With a `/`, the end of a path. */
  markers: string[];
  /** Strings in source that show use, beyond the package names. */
  words: string[];
  /** Names of the technologies that include this one. See `bringersOf` for whole chains. */
  broughtBy: string[];
  /** The spellings that are also everyday words, or name something else: `Next`, but not `Next.js`. */
  ordinarySpellings: string[];
  /** How many leading numbers tell one release line from the next. */
  versionDigits: 1 | 2;
}
