import { indexBy } from '../../../base/grouping';
import { extensionOf } from '../../../base/paths';
import type { DependencyMention } from '../../../claims/claim';
import { isCode } from '../../../project/fileKinds';
import type { FileTree } from '../../../project/fileTree';
import type { Ecosystem, Manifest } from '../../../project/manifests/manifest';
import { bringersOf, markedBy, spellingKey, type Technology } from '../../../project/technologies/catalogue';
import type { Declarations } from './declarations';

const EXTENSIONS: Partial<Record<Ecosystem, string[]>> = {
  npm: ['js', 'jsx', 'mjs', 'ts', 'tsx', 'vue', 'svelte'],
  python: ['py'],
  cargo: ['rs'],
  go: ['go'],
  maven: ['java', 'kt', 'scala'],
  nuget: ['cs', 'fs'],
  composer: ['php'],
  ruby: ['rb'],
  pub: ['dart'],
  swift: ['swift'],
};

/** With less code than this, a bank lists the stack that is still to be installed. */
const FILES_OF_A_STARTED_PROJECT = 5;

/** What the manifests and the file names show of a project's dependencies. */
export class Usage {
  private readonly byExtension: Map<string, string[]>;
  private readonly ownPackages: Set<string>;
  private readonly traced = new Map<string, boolean>();
  private readonly shown = new Map<Technology, boolean>();

  constructor(
    manifests: Manifest[],
    private readonly declarations: Declarations,
    private readonly tree: FileTree,
  ) {
    this.ownPackages = new Set(manifests.map(({ name = '' }) => spellingKey(name)));
    this.byExtension = indexBy(tree.files, extensionOf);
  }

  /** It is declared, is one of the project's own packages, is vendored, has a marker file or comes with something else. */
  hasTrace(claim: DependencyMention): boolean {
    const key = claim.ecosystems ? `${claim.ecosystems.join()} ${claim.name}` : claim.name;
    const known =
      this.traced.get(key) ??
      (this.declarations.bearingOut(claim).length > 0 ||
        this.ownPackages.has(spellingKey(claim.name)) ||
        this.tree.withStem(claim.name).some(isCode) ||
        claim.technologies
          .flatMap((own) => [own, ...bringersOf(own)])
          .some((technology) => this.shows(technology)));
    this.traced.set(key, known);
    return known;
  }

  /** Whether the project has code that could use a package of this ecosystem. */
  hasCodeFor(ecosystem: Ecosystem): boolean {
    const files = (EXTENSIONS[ecosystem] ?? []).reduce(
      (sum, extension) => sum + (this.byExtension.get(extension)?.length ?? 0),
      0,
    );
    return (
      files >= FILES_OF_A_STARTED_PROJECT ||
      (ecosystem in EXTENSIONS &&
        this.declarations.all.some(({ dependency }) => dependency.ecosystem === ecosystem))
    );
  }

  declaresAnything(): boolean {
    return this.declarations.all.some(({ dependency }) => dependency.ecosystem !== 'image');
  }

  hasAnyCode(): boolean {
    return (Object.keys(EXTENSIONS) as Ecosystem[]).some((ecosystem) => this.hasCodeFor(ecosystem));
  }

  couldDeclare({ packages }: Technology): boolean {
    return (Object.keys(packages) as Ecosystem[]).some((ecosystem) => this.hasCodeFor(ecosystem));
  }

  private shows(technology: Technology): boolean {
    const known =
      this.shown.get(technology) ??
      (this.declarations.providing(technology).length > 0 || markedBy(technology, this.tree.files));
    this.shown.set(technology, known);
    return known;
  }
}

/** The spellings under which source code may mention it, in lower case. */
export function searchWordsOf({ name, technologies, ecosystems }: DependencyMention): string[] {
  const own = name.toLowerCase().replace(/^python-|[.-]?js$/, '');
  const spellings =
    ecosystems?.[0] === 'npm' ? [] : ['', '_', '.', '-'].map((mark) => own.replace(/[ -]/g, mark));
  const known = technologies.flatMap(({ packages, words }) => [...Object.values(packages).flat(), ...words]);
  const words = [name, ...spellings, ...known].map((word) => word.toLowerCase().replace(/[*/:.-]+$/, ''));
  return [...new Set(words)].filter((word) => word.length >= 3);
}
