import { indexBy } from '../../base/grouping';
import { extensionOf } from '../../base/paths';
import { rememberingFor } from '../../base/remembering';
import { isCode } from '../../project/fileKinds';
import type { FileTree } from '../../project/fileTree';
import type { Ecosystem, Manifest } from '../../project/manifests/manifest';
import { bringersOf, markedBy, spellingKey } from '../../project/technologies/catalogue';
import type { Technology } from '../../project/technologies/technology';
import type { DependencyClaim } from '../reading/dependencyWords';
import { isShortFor } from './artifacts';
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

  constructor(
    manifests: Manifest[],
    private readonly declarations: Declarations,
    private readonly tree: FileTree,
  ) {
    this.ownPackages = new Set(manifests.map(({ name = '' }) => spellingKey(name)));
    this.byExtension = indexBy(tree.files, extensionOf);
  }

  /** It is declared, is one of the project's own packages, is vendored, has a marker file or comes with something else. */
  readonly hasTrace = rememberingFor(
    (claim: DependencyClaim): boolean =>
      this.declarations.bearingOut(claim).length > 0 ||
      this.declarations.all.some(({ dependency }) => isShortFor(claim.name, dependency)) ||
      this.ownPackages.has(spellingKey(claim.name)) ||
      this.tree.withStem(claim.name).some(isCode) ||
      claim.technologies.flatMap((own) => [own, ...bringersOf(own)]).some(this.shows),
  );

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

  private readonly shows = rememberingFor(
    (technology: Technology) =>
      this.declarations.providing(technology).length > 0 || markedBy(technology, this.tree.files),
  );
}

/** The spellings under which source code may mention it, in lower case. */
export function searchWordsOf({ name, technologies, ecosystems }: DependencyClaim): string[] {
  const own = name.toLowerCase().replace(/^python-|[.-]?js$/, '');
  const spellings =
    ecosystems?.[0] === 'npm' ? [] : ['', '_', '.', '-'].map((mark) => own.replace(/[ -]/g, mark));
  const known = technologies.flatMap(({ packages, words }) => [...Object.values(packages).flat(), ...words]);
  const words = [name, ...spellings, ...known].map((word) => word.toLowerCase().replace(/[*/:.-]+$/, ''));
  return [...new Set(words)].filter((word) => word.length >= 3);
}
