// Each place can look settled while the page as a whole says what neither side wrote.
import { indexBy } from '../base/grouping';
import { parentsAmong, type Entry } from './entries';
import { bySide, otherThan, SIDES, type Merged, type Side } from './pieces';
import { areRivals, isLong, plainWords, repeats, rewords } from './rivals';
import { piecesOf, type Aligned, type Stretch } from './weave';

const soleSideOf = (merged: Merged): Side | undefined =>
  merged.ours && merged.theirs ? undefined : merged.ours ? 'ours' : 'theirs';

/** An addition must stand under what its writer put it under, in the same words. */
function isMisplaced(merged: Merged, parent: Merged | undefined, aligned: Aligned): boolean {
  const keepsParent = (side: Side): boolean =>
    parent ? parent[side] !== undefined && parent[side] === merged[side]?.parent : !merged[side]?.parent;
  const side = soleSideOf(merged);
  if (side) {
    const other = parent?.[otherThan(side)];
    const differs = (entry?: Entry): boolean =>
      other?.wording !== entry?.wording || other?.kind !== entry?.kind;
    const isReworded = !!parent?.base && differs(parent.base) && differs(parent[side]);
    return !keepsParent(side) || isReworded;
  }
  const movers = SIDES.filter((each) => {
    const own = merged[each]?.parent;
    return (own && (aligned[each].origins.get(own) ?? own)) !== merged.base?.parent;
  });
  return !(movers.length > 0 ? movers : SIDES).some(keepsParent);
}

/** As the page would be if each conflict were settled for one side. */
function misplacedFor(side: Side, stretches: Stretch[], aligned: Aligned): Stretch[] {
  const homes = new Map<Merged, Stretch>();
  for (const stretch of stretches)
    for (const piece of piecesOf(stretch, aligned))
      for (const merged of 'conflict' in piece ? piece.conflict[side] : [piece]) homes.set(merged, stretch);
  const parents = parentsAmong([...homes.keys()], ({ entry }) => entry);
  const isClean = stretches.every(({ settled }) => settled);
  let changed: Stretch | undefined;
  return [...homes].flatMap(([merged, stretch]) => {
    if (stretch.ours.length + stretch.theirs.length > 0) changed = stretch;
    const isJudged = merged.base ? isClean : stretch.settled && merged[side];
    return isJudged && isMisplaced(merged, parents.get(merged), aligned) ? (changed ?? stretch) : [];
  });
}

interface Addition {
  side: Side;
  entry: Entry;
  stretch: Stretch;
  isEdit?: boolean;
}

/** Both sides wrote it under one heading, though not in one place. */
function saidTwice(written: Addition[], aligned: Aligned): Addition[] {
  const places = new Map(aligned.base.map((entry, at) => [entry, String(at)]));
  const homeOf = (side: Side, parent?: Entry): string => {
    const origin = parent && aligned[side].origins.get(parent);
    return origin ? `${places.get(origin)}` : parent ? `${homeOf(side, parent.parent)}/${parent.key}` : '';
  };
  return [...indexBy(written, ({ side, entry }) => homeOf(side, entry.parent)).values()].flatMap((group) =>
    group.filter(({ side, entry, stretch, isEdit }) => {
      const others = group.filter(
        (other) => other.side !== side && (other.stretch !== stretch || other.isEdit),
      );
      return !isEdit && others.some((other) => areRivals(entry, other.entry));
    }),
  );
}

/** Both sides added it, each under another of the page's headings. */
function filedApart(additions: Addition[], aligned: Aligned): Addition[] {
  const filed = additions.filter(
    ({ side, entry }) => isLong(entry) && entry.parent && aligned[side].origins.has(entry.parent),
  );
  return [...indexBy(filed, ({ entry }) => plainWords(entry).join(' ')).values()]
    .filter((group) => new Set(group.map(({ side }) => side)).size > 1)
    .flat();
}

/** One side moved or copied it, while the other deleted, archived, moved or edited it. */
function broughtBack(additions: Addition[], aligned: Aligned): Addition[] {
  const byKey = indexBy(aligned.base, ({ key }) => key);
  const changedBy = bySide((side) =>
    aligned.base.filter((entry) =>
      byKey.get(entry.key)?.every((twin) => aligned[side].kept.get(twin)?.wording !== twin.wording),
    ),
  );
  return additions.filter(({ side, entry }) =>
    changedBy[otherThan(side)].some(
      (old) => !entry.signpost && (!aligned[side].kept.has(old) || isLong(old)) && repeats(entry, old),
    ),
  );
}

/** Both sides took it out, and each wrote it anew in its own words. */
function rewrittenApart(additions: Addition[], aligned: Aligned): Addition[] {
  const gone = aligned.base.filter((old) => SIDES.every((side) => !aligned[side].kept.has(old)));
  return gone.flatMap((old) => {
    const heirs = additions.filter(({ entry }) => !entry.signpost && rewords(entry, old));
    return new Set(heirs.map(({ side }) => side)).size > 1 ? heirs : [];
  });
}

/** Puts every stretch that is in doubt into conflict. */
export function raiseDoubts(stretches: Stretch[], aligned: Aligned): void {
  const additions = stretches.flatMap((stretch) =>
    (stretch.settled ?? []).flatMap((merged): Addition[] => {
      const side = soleSideOf(merged);
      return side ? [{ side, entry: merged.entry, stretch }] : [];
    }),
  );
  const edits = stretches.flatMap((stretch) =>
    SIDES.flatMap((side): Addition[] => {
      const entry = stretch.end?.[side];
      return entry && entry.wording !== stretch.end?.base?.wording
        ? [{ side, entry, stretch, isEdit: true }]
        : [];
    }),
  );
  for (const { stretch } of [
    ...saidTwice([...additions, ...edits], aligned),
    ...filedApart(additions, aligned),
    ...broughtBack(additions, aligned),
    ...rewrittenApart(additions, aligned),
  ])
    stretch.settled = undefined;
  for (let isNew = true; isNew;) {
    const doubted = SIDES.flatMap((side) => misplacedFor(side, stretches, aligned));
    isNew = doubted.some(({ settled }) => settled);
    for (const stretch of doubted) stretch.settled = undefined;
  }
}
