import { coverageOf } from '../../bank/coverage';
import { describesCode } from '../../bank/roles';
import { message, type Message } from '../../base/message';
import { wordsOfName } from '../../base/names';
import { baseName, withoutExtension } from '../../base/paths';
import type { Claim, SymbolMention } from '../../claims/claim';
import { formerCodeOf } from '../../project/formerCode';
import { shortId, type Commit, type History } from '../../project/history';
import type { Project } from '../../project/project';
import { findInFormerCode, findInSource, type Sighting } from '../../project/sourceSearch';
import { removeLine } from '../fixes/removeLine';
import type { Page, Problem, Rule } from '../rule';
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

interface Doubt {
  page: Page;
  claim: Claim<SymbolMention>;
  level: Problem['level'];
  reason: Message;
  /** Another spelling in the code would settle it. */
  mayBeRespelt: boolean;
}

function doubtOfFormer(page: Page, claim: Doubt['claim'], { path, commit, wasDefined }: Sighting): Doubt[] {
  // Outside a code span, a name that the project only called is a product or a platform's feature.
  const isLoose = claim.source !== 'code' || wordsOfName(claim.name).length === 1;
  if (isLoose && !wasDefined) return [];
  const reason = message(
    '{0} is no longer in the code. It was in {1} at {2} ({3}).',
    claim.name,
    path,
    shortId(commit),
    commit.date,
  );
  const level = wasDefined && describesCode(page.role) ? 'warning' : 'likely';
  return [{ page, claim, level, reason, mayBeRespelt: isLoose }];
}

/** Prose shortens names, and a diagram breaks them over lines. */
const stemsOf = ({ name, source }: SymbolMention): string[] =>
  source === 'prose' ? [name.toLowerCase().replace(/s$/, '')] : [];

/** Each search reads all of the code, so it comes last, for the few names that are left. */
async function withoutRespelt(project: Project, doubts: Doubt[], known: Known): Promise<Doubt[]> {
  const claims = doubts.flatMap(({ claim, mayBeRespelt }) => (mayBeRespelt ? [claim] : []));
  const [respelt, within] = await Promise.all([
    findInSource(
      project,
      claims.flatMap(({ name }) => otherSpellingsOf(name)),
      'symbol',
    ),
    findInSource(project, claims.flatMap(stemsOf), 'name'),
  ]);
  const isRespelt = (claim: SymbolMention): boolean =>
    stemsOf(claim).some((stem) => within.get(stem) === 'code') ||
    otherSpellingsOf(claim.name).some(
      (spelling) => respelt.get(spelling) === 'code' || known.hasOwnFile(spelling),
    );
  return doubts.filter(({ claim, mayBeRespelt }) => !mayBeRespelt || !isRespelt(claim));
}

export const staleSymbol: Rule = {
  name: 'stale-symbol',
  readsWording: true,
  async check({ project, pages }) {
    const [tree, { whole, started }] = await Promise.all([project.tree(), coverageOf(project)]);
    if (tree.listing.absentFiles.length > 0) return [];
    const claims = pages.flatMap((page) =>
      page.claims.symbols
        .filter(({ stance }) => stance === 'current')
        .map((claim) => ({ page, claim, name: claim.name })),
    );
    if (claims.length === 0) return [];
    const [inCode, former] = await Promise.all([
      findInSource(
        project,
        claims.map(({ name }) => name),
        'symbol',
      ),
      project.history().then((history) => formerCodeOf(project, commitsThatWrote(pages, history))),
    ]);
    const pageNames = new Set(pages.map(({ path }) => withoutExtension(baseName(path)).toLowerCase()));
    const known: Known = {
      isInCode: (name) => inCode.get(name) === 'code',
      // An ignored bank's pages are not in the tree.
      hasOwnFile: (name) => tree.withStem(name).length > 0 || pageNames.has(name.toLowerCase()),
    };
    const missing = claims.filter(
      ({ name }) => !known.isInCode(name) && inCode.get(name) !== 'unknown' && !known.hasOwnFile(name),
    );
    const sightings = await findInFormerCode(
      project,
      missing.map(({ name }) => name),
      former,
    );

    const doubts = missing.flatMap(({ page, claim, name }): Doubt[] => {
      const sighting = sightings.get(name);
      if (sighting) return doubtOfFormer(page, claim, sighting);
      const level =
        inCode.get(name) === 'absent' &&
        started &&
        describesCode(page.role) &&
        certaintyOfNeverSeen(claim, page, known);
      const reason = message('{0} is nowhere in the code.', name);
      return level ? [{ page, claim, level: whole ? level : 'likely', reason, mayBeRespelt: true }] : [];
    });
    return (await withoutRespelt(project, doubts, known)).map(({ page, claim, level, reason }) => ({
      file: page,
      range: claim.range,
      level,
      message: reason,
      fixes: removeLine(page, claim),
    }));
  },
};
