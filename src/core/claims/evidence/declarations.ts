import { indexBy } from '../../base/grouping';
import { message } from '../../base/message';
import { isInside } from '../../base/paths';
import { rememberingFor } from '../../base/remembering';
import type { Dependency, Manifest } from '../../project/manifests/manifest';
import { sameName } from '../../project/manifests/names';
import type { Project } from '../../project/project';
import { providedBy, spellingKey, versionedBy } from '../../project/technologies/catalogue';
import type { Technology } from '../../project/technologies/technology';
import { MOST_REMARKS, quoted, type Remark } from '../claim';
import type { DependencyClaim } from '../reading/dependencyWords';
import { placeIn } from './manifests';

export interface Declaration {
  manifest: Manifest;
  dependency: Dependency;
}

/** Every declaration once for each name and version, since a monorepo repeats them hundreds of times. */
export function distinctDeclarations(manifests: Manifest[]): Declaration[] {
  const unique = new Map<string, Declaration>();
  for (const manifest of manifests) {
    for (const dependency of manifest.dependencies) {
      const key = `${dependency.ecosystem} ${dependency.name} ${dependency.version?.text} ${dependency.scope}`;
      if (!unique.has(key)) unique.set(key, { manifest, dependency });
    }
  }
  return [...unique.values()];
}

/** `cobra` for `github.com/spf13/cobra/v2`, `gson` for `com.google.code.gson:gson`. */
function shortName({ ecosystem, name }: Dependency): string {
  return ecosystem === 'npm'
    ? name
    : (name
        .replace(/\/v\d+$/, '')
        .split(/[/:]/)
        .at(-1) ?? name);
}

/** Equal for every pair of names that `isNamed` could match. */
const looseKey = (name: string): string => spellingKey(name).replace(/\/v\d+$/, '');

function isNamed(claim: DependencyClaim, dependency: Dependency): boolean {
  const { ecosystem, name } = dependency;
  if (claim.ecosystems) {
    return (
      (claim.ecosystems.includes(ecosystem) || ecosystem === 'runtime') &&
      (sameName(ecosystem, name, claim.name) ||
        (ecosystem === 'image' && shortName(dependency) === claim.name))
    );
  }
  return [name, shortName(dependency)].some((spelling) => spellingKey(spelling) === spellingKey(claim.name));
}

/** Finds the declarations which show that what a claim names is in use. */
export class Declarations {
  readonly all: Declaration[];
  private readonly byKey: Map<string, Declaration[]>;
  private readonly byName = new Map<string, Declaration[]>();

  constructor(manifests: Manifest[]) {
    this.all = distinctDeclarations(manifests);
    this.byKey = indexBy(this.all, ({ dependency }) => [
      ...new Set([dependency.name, shortName(dependency)].map(looseKey)),
    ]);
  }

  /** In the order of the manifests. */
  bearingOut(claim: DependencyClaim): Declaration[] {
    const key = `${claim.ecosystems?.join()} ${claim.name}`;
    const known = this.byName.get(key);
    if (known) return known;
    const named =
      this.byKey.get(looseKey(claim.name))?.filter(({ dependency }) => isNamed(claim, dependency)) ?? [];
    const found = new Set([...named, ...claim.technologies.flatMap(this.providing)]);
    const inOrder = found.size > 1 ? this.all.filter((declaration) => found.has(declaration)) : [...found];
    this.byName.set(key, inOrder);
    return inOrder;
  }

  /** Those whose version the claim speaks of, in the order of the manifests. */
  givingVersion(claim: DependencyClaim): Declaration[] {
    const candidates = claim.technologies.length === 0 ? this.byKey.get(looseKey(claim.name)) : this.all;
    return candidates?.filter(({ dependency }) => givesVersion(claim, dependency)) ?? [];
  }

  readonly providing = rememberingFor((technology: Technology) =>
    this.all.filter(({ dependency }) => providedBy(technology, dependency)),
  );
}

/** Those of the manifests in a folder, by default the whole project. */
export function declarationsOf(project: Project, folder = ''): Promise<Declarations> {
  return project.once(
    `declarations in ${folder}`,
    async () => new Declarations((await project.manifests()).filter(({ path }) => isInside(folder, path))),
  );
}

/** Whether the dependency's version is the one that the claim speaks of: Redis 7 is no client's version. */
function givesVersion(claim: DependencyClaim, dependency: Dependency): boolean {
  if (claim.isCode && dependency.name === claim.name && dependency.ecosystem !== 'image') return true;
  if (claim.technologies.length === 0) return isNamed(claim, dependency);
  return claim.technologies.some((technology) => versionedBy(technology, dependency));
}

export const isDirect = ({ dependency }: Declaration): boolean => dependency.scope !== 'indirect';

export function describeDeclarations(project: Project, declarations: Declaration[]): Promise<Remark[]> {
  return Promise.all(
    declarations
      .slice(0, MOST_REMARKS)
      .map(async ({ manifest: { path }, dependency: { name, version } }) => ({
        text: message('{0} has {1}.', path, quoted(`${name} ${version?.text ?? ''}`)),
        at: await placeIn(project, path, name),
      })),
  );
}
