import { describesCode } from '../bank/roles';
import { message } from '../message';
import { coverageOf } from '../project/coverage';
import { shortId, type Commit, type History } from '../project/history';
import { findInCommits, findInSource } from '../project/sourceSearch';
import { wordsOfName } from '../text/names';
import { baseName, withoutExtension } from '../text/paths';
import { removeLine } from './removeLine';
import type { Page, Problem, Rule } from './rule';
import { certaintyOfNeverSeen, otherSpellingsOf, type Known } from './symbols/certainty';

const COMMITS_SEARCHED = 6;

/** A page names the code of its day, so a symbol that has left is sought where pages were written, and in HEAD. */
function commitsThatWrote(pages: Page[], history: History | undefined): Commit[] {
  const touches = pages.flatMap(({ path, role }) =>
    role === 'record' ? [] : (history?.touches(path) ?? []),
  );
  const writers = new Set(touches.map(({ commit }) => commit));
  const all = history?.commits.filter((commit) => writers.has(commit)) ?? [];
  const step = (all.length - 1) / (COMMITS_SEARCHED - 1);
  const spread = Array.from({ length: COMMITS_SEARCHED }, (_, at) => all[Math.round(at * step)]);
  return [...new Set([history?.commits[0], ...spread])].filter((commit) => commit !== undefined);
}

export const staleSymbol: Rule = {
  name: 'stale-symbol',
  async check({ project, pages }) {
    const [tree, { whole, started }] = await Promise.all([project.tree(), coverageOf(project)]);
    if (tree.listing.absentFiles.length > 0) return [];
    const claims = pages.flatMap((page) =>
      page.claims.symbols
        .filter(({ stance }) => stance === 'current')
        .map((claim) => ({ page, claim, name: claim.name })),
    );
    const inCode = await findInSource(
      project,
      claims.map(({ name }) => name),
      'symbol',
    );
    const pageNames = new Set(pages.map(({ path }) => withoutExtension(baseName(path)).toLowerCase()));
    const known: Known = {
      isInCode: (name) => inCode.get(name) === 'code',
      // An ignored bank's pages are not in the tree.
      hasOwnFile: (name) => tree.withStem(name).length > 0 || pageNames.has(name.toLowerCase()),
    };
    const missing = claims.filter(
      ({ name }) => !known.isInCode(name) && inCode.get(name) !== 'unknown' && !known.hasOwnFile(name),
    );
    const names = missing.map(({ name }) => name);
    // Prose shortens names, and a diagram breaks them over lines.
    const stemOf = (name: string): string => name.toLowerCase().replace(/s$/, '');
    const inProse = missing.filter(({ claim }) => claim.source === 'prose').map(({ name }) => stemOf(name));
    const [sightings, respelt, within] = await Promise.all([
      project.history().then((history) => findInCommits(project, names, commitsThatWrote(pages, history))),
      findInSource(project, names.flatMap(otherSpellingsOf), 'symbol'),
      findInSource(project, inProse, 'name'),
    ]);

    return missing.flatMap(({ page, claim, name }): Problem[] => {
      const place = { file: page, range: claim.range, fixes: removeLine(page, claim) };
      const isRespelt =
        (claim.source === 'prose' && within.get(stemOf(name)) === 'code') ||
        otherSpellingsOf(name).some(
          (spelling) => respelt.get(spelling) === 'code' || known.hasOwnFile(spelling),
        );
      const sighting = sightings.get(name);
      if (sighting) {
        const { path, commit, wasDefined } = sighting;
        // Outside a code span, a name that the project only called is a product or a platform's feature.
        const isLoose = claim.source !== 'code' || wordsOfName(name).length === 1;
        if (isLoose && (isRespelt || !wasDefined)) return [];
        const reason = message(
          '{0} is no longer in the code. It was in {1} at {2} ({3}).',
          name,
          path,
          shortId(commit),
          commit.date,
        );
        return [
          { ...place, level: wasDefined && describesCode(page.role) ? 'warning' : 'likely', message: reason },
        ];
      }
      const isAbsent = inCode.get(name) === 'absent' && !isRespelt;
      const level =
        isAbsent && started && describesCode(page.role) && certaintyOfNeverSeen(claim, page, known);
      return level
        ? [
            {
              ...place,
              level: whole ? level : 'likely',
              message: message('{0} is nowhere in the code.', name),
            },
          ]
        : [];
    });
  },
};
