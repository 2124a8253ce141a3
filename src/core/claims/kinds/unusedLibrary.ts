import { message } from '../../base/message';
import { showsUse } from '../../project/fileKinds';
import { grep } from '../../project/grep';
import { shortId } from '../../project/history';
import { isManifest } from '../../project/manifests/readers';
import { findInFormerCode, type Sighting } from '../../project/sourceSearch';
import { UNKNOWN, type ClaimKind } from '../claim';
import { declarationsOf, describeDeclarations, type Declaration } from '../evidence/declarations';
import { formerCodeOfPages } from '../evidence/formerCode';
import type { DependencyClaim } from '../reading/dependencyWords';
import { namesIn } from './dependency';

interface Unused {
  declared: Declaration[];
  sighting: Sighting;
}

/** The name as a whole word of an import. */
const importedAs = ({ dependency: { name, ecosystem } }: Declaration): string =>
  ecosystem === 'cargo' || ecosystem === 'python' ? name.replaceAll('-', '_') : name.replace(/^@/, '');

/**
 * Code still uses a library that a manifest declares. Many are needed only by other packages, so one is unused only
 * if the code once named it.
 */
export const unusedLibraryKind: ClaimKind<DependencyClaim, Declaration[], { unused: Map<string, Unused> }> = {
  rule: 'stale-dependency',
  extract: (block) =>
    namesIn(block).filter(
      ({ place, technologies }) =>
        place !== 'passing' && technologies.every(({ kind }) => kind === 'library'),
    ),

  async gather({ project, pageSet, whole }, claims) {
    const declarations = await declarationsOf(project);
    const listed = claims
      .map((claim) => ({ name: claim.name, declared: declarations.bearingOut(claim) }))
      .filter(
        ({ declared }) =>
          declared.length > 0 && declared.every(({ dependency }) => dependency.scope === 'main'),
      );
    const words = [...new Set(listed.flatMap(({ declared }) => declared.map(importedAs)))];
    const hits = whole && words.length > 0 ? await grep(project, words, 'symbol') : undefined;
    // Git reports the longest match, so `a-b` stands for `a` too.
    const named = [...(hits ?? [])].flatMap(([word, files]) =>
      [...files].some((path) => showsUse(path) && !isManifest(path)) ? [word] : [],
    );
    const isNamed = (word: string): boolean => named.some((found) => found.includes(word));
    const unnamed = hits ? listed.filter(({ declared }) => !declared.map(importedAs).some(isNamed)) : [];
    const unused = new Map<string, Unused>();
    if (unnamed.length === 0) return { unused };
    const sightings = await findInFormerCode(
      project,
      unnamed.flatMap(({ declared }) => declared.map(importedAs)),
      await formerCodeOfPages(project, pageSet),
    );
    for (const { name, declared } of unnamed) {
      const sighting = declared
        .map((each) => sightings.get(importedAs(each)))
        .find((each) => each && !isManifest(each.path));
      if (sighting) unused.set(name, { declared, sighting });
    }
    return { unused };
  },

  verify({ name }, { unused }) {
    const found = unused.get(name);
    if (!found) return UNKNOWN;
    const { path, commit } = found.sighting;
    const why = message(
      '{0} is still declared, but no code uses it any more. It was in {1} at {2} ({3}).',
      name,
      path,
      shortId(commit),
      commit.date,
    );
    return { status: 'contradicted', evidence: found.declared, why };
  },

  describe: (_, { evidence = [] }, { project }) => describeDeclarations(project, evidence),
};
