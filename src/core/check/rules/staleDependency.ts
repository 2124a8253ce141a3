import { coverageOf } from '../../bank/coverage';
import { message } from '../../base/message';
import type { DependencyMention } from '../../claims/claim';
import { isCurrent } from '../../claims/claims';
import { formerManifests, type FormerManifest } from '../../project/formerManifests';
import { findInSource } from '../../project/sourceSearch';
import { removeLine } from '../fixes/removeLine';
import type { Problem, Rule } from '../rule';
import { certaintyOfNeverUsed, isOutside, mayNameDependency } from './dependencies/certainty';
import { Declarations, declarationsOf } from './dependencies/declarations';
import { searchWordsOf, Usage } from './dependencies/usage';
import { removedFromManifest } from './removedFromManifest';

function lastDeclaring(
  claim: DependencyMention,
  former: FormerManifest[],
  declared: Declarations,
): FormerManifest | undefined {
  const last = declared.bearingOut(claim).find(({ dependency }) => dependency.scope !== 'indirect');
  return last && former.find(({ manifest }) => manifest === last.manifest);
}

export const staleDependency: Rule = {
  name: 'stale-dependency',
  readsWording: true,
  async check({ project, pages }) {
    const [manifests, tree, coverage] = await Promise.all([
      project.manifests(),
      project.tree(),
      coverageOf(project),
    ]);
    // It may be declared in what cannot be read.
    if (manifests.some(({ broken }) => broken) || tree.listing.absentFiles.length > 0) return [];
    const isAllKnown =
      coverage.whole && !manifests.some(({ hasUnlistedDependencies }) => hasUnlistedDependencies);
    const usage = await project.once(
      'usage',
      async () => new Usage(manifests, await declarationsOf(project), tree),
    );
    const undeclared = pages.flatMap((page) =>
      page.claims.dependencies
        .filter((claim) => mayNameDependency(claim) && !usage.hasTrace(claim) && isCurrent(claim, page.role))
        .map((claim) => ({ page, claim })),
    );
    if (undeclared.length === 0) return [];

    const former = await formerManifests(project);
    const onceDeclared = await project.once('former declarations', () =>
      Promise.resolve(new Declarations(former.map(({ manifest }) => manifest))),
    );
    const doubted = undeclared.flatMap(({ page, claim }) => {
      const removal = lastDeclaring(claim, former, onceDeclared);
      const isAside = isOutside(claim) || (claim.place === 'passing' && claim.joinedBy === 'or');
      const level = removal ? !isAside && 'warning' : isAllKnown && certaintyOfNeverUsed(claim, page, usage);
      return level ? [{ page, claim, removal, level, words: searchWordsOf(claim) }] : [];
    });
    // Searching the source is the dearest step, so it comes last.
    const inSource = await findInSource(
      project,
      doubted.flatMap(({ words }) => words),
      'name',
    );

    return doubted.flatMap(({ page, claim, removal, level, words }): Problem[] => {
      const presences = words.map((word) => inSource.get(word) ?? 'unknown');
      if (words.length === 0 || presences.includes('code') || presences.includes('unknown')) return [];
      // A library serves only code that imports it, but a tool can do its work inside another.
      const mayRunInside =
        !removal && presences.includes('lock file') && claim.technologies.some(({ kind }) => kind === 'tool');
      return [
        {
          file: page,
          range: claim.range,
          level: mayRunInside ? 'likely' : level,
          message: removal
            ? removedFromManifest(claim.name, removal)
            : claim.place === 'manifest'
              ? message('{0} is in no manifest of this project.', claim.name)
              : message('{0} is not used here: no manifest, configuration or code has it.', claim.name),
          fixes: removeLine(page, claim),
        },
      ];
    });
  },
};
