import type { Range } from '../base/range';
import type { Block } from '../markdown/document';
import type { Runner, Ecosystem } from '../project/manifests/manifest';
import type { Technology } from '../project/technologies/catalogue';

/** Only a current claim can be stale. */
export type Stance = 'current' | 'past' | 'planned' | 'example';

/** Words of a page that name something. */
export interface Mention {
  range: Range;
  block: Block;
}

export interface PathMention extends Mention {
  /** With `/`, and without a line number, anchor, or leading and trailing slash. */
  path: string;
  /** An `argument` of a command or snippet may be made up, so it counts only if the project once had it. */
  source: 'code' | 'prose' | 'link' | 'tree' | 'command' | 'argument' | 'diagram';
  /** `unsure` is anything with a slash in it, which is most often no path at all. */
  shape: 'file' | 'folder' | 'unsure';
  /** It was written with a leading slash. */
  rooted: boolean;
  /** A link's fragment, without the `#`. */
  anchor?: string;
  /** In a tree: the entry above it. `path` is then the entry's own part. */
  above?: PathMention;
}

export interface CommandMention extends Mention {
  runner: Runner;
  script: string;
  /** The words that run it, such as `pnpm run`. */
  call: string;
  /** The same words could also run an installed program, as `pnpm tsc` does. */
  mayBeProgram: boolean;
}

export interface ClaimedVersion {
  range: Range;
  numbers: number[];
  /** `20+` or `>=20`. */
  floor: boolean;
}

export interface DependencyMention extends Mention {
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

export interface SymbolMention extends Mention {
  name: string;
  /** A `snippet` defines it in a code block. */
  source: 'code' | 'bold' | 'prose' | 'snippet';
  /** It opens its list item, row or heading. */
  isSubject: boolean;
}

export type Claim<T extends Mention> = T & { stance: Stance };

/** Most names in a bank are borne out by a manifest, so the stance waits until `isCurrent` is asked. */
export type DependencyClaim = DependencyMention & { stance?: Stance };

export interface Claims {
  paths: Claim<PathMention>[];
  commands: Claim<CommandMention>[];
  dependencies: DependencyClaim[];
  symbols: Claim<SymbolMention>[];
}
