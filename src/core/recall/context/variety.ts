// The best matches often all hold the same words of a task, while its answer holds the others.
import type { Match } from '../query/ranking';

/** What is left of a term's worth after each match that holds it. */
const FADING = 0.6;
/** The part of a score that fades with its terms. */
const FADING_SHARE = 0.5;

/** The best match, then each time the best of the rest, with less weight on the terms that earlier ones hold. */
export function varied(matches: Match[]): Match[] {
  const freshness = new Map<string, number>();
  const worthOf = ({ score, held }: Match): number => {
    let [all, fresh] = [0, 0];
    for (const [term, { rarity }] of held) {
      all += rarity;
      fresh += rarity * (freshness.get(term) ?? 1);
    }
    // One that holds only words of like meaning is taken for half new.
    return score * (1 - FADING_SHARE + FADING_SHARE * (all > 0 ? fresh / all : 0.5));
  };
  const rest = [...matches];
  const ordered: Match[] = [];
  while (rest.length > 0) {
    const worths = rest.map((match) => (ordered.length > 0 ? worthOf(match) : match.score));
    for (const best of rest.splice(worths.indexOf(Math.max(...worths)), 1)) {
      ordered.push(best);
      for (const term of best.held.keys()) freshness.set(term, FADING * (freshness.get(term) ?? 1));
    }
  }
  return ordered;
}
