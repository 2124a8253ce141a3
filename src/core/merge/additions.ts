// What both sides added in one place, put in the log's order.
import { compareText } from '../base/grouping';
import { equalPairs, stretchesOf } from './alignment';
import { dateOf, type Entry } from './entries';
import { bySide, otherThan, SIDES, takenFrom, type Merged, type Side, type Sides } from './pieces';
import { areRivals } from './rivals';
import { joinSignposts } from './signposts';

export interface Setting {
  /** Who goes first where no date tells. */
  first: Side;
  /** A topic's sections come from one page, and so do an archive's entries. */
  home?: 'archive' | 'topic';
}

/** The outermost entries, each with all that stands under it. */
function treesOf(entries: Entry[]): Map<Entry, Entry[]> {
  const trees = new Map<Entry, Entry[]>();
  const homes = new Map<Entry | undefined, Entry[]>();
  for (const entry of entries) {
    const home = homes.get(entry.parent);
    if (home) home.push(entry);
    else trees.set(entry, []);
    homes.set(entry, home ?? trees.get(entry) ?? []);
  }
  return trees;
}

/** Positive where the dates of its list rise, and negative where they fall. */
function directionAround(entry: Entry): number {
  let votes = 0;
  for (const way of ['previous', 'next'] as const) {
    let last = dateOf(entry);
    for (let near = entry[way]; near && near.rank >= entry.rank; near = near[way]) {
      const date = near.rank === entry.rank ? dateOf(near) : undefined;
      if (date && last) votes += compareText(date, last) * (way === 'next' ? 1 : -1);
      last = date ?? last;
    }
  }
  return votes;
}

/** A title, the pointer below it, and a line that goes on with the paragraph above: nothing may come before them. */
const clings = ({ kind, holds, signpost, lead, previous }: Entry): boolean =>
  signpost === 'pointer' ||
  (kind === 'heading' && !holds) ||
  (kind === 'prose' && lead === '' && previous?.kind === 'prose');

/** Each side keeps its own order. What is deeper goes first, or it would come under the other side's new heading. */
function interleave(roots: Sides<Entry[]>, first: Side): [Side, Entry][] {
  const left = bySide((side) => [...roots[side]]);
  const directions = new Map<number, number>();
  const order: [Side, Entry][] = [];
  for (let side = first; left.ours.length + left.theirs.length > 0;) {
    const [own, other] = [left[side][0], left[otherThan(side)][0]];
    const yields = (): boolean => {
      if (!own || !other) return !own;
      if (clings(own) !== clings(other)) return clings(other);
      if (own.rank !== other.rank) return own.rank < other.rank;
      const [a, b] = [dateOf(own), dateOf(other)];
      if (!a || !b) return false;
      if (!directions.has(own.rank)) directions.set(own.rank, directionAround(own) + directionAround(other));
      return compareText(a, b) * (directions.get(own.rank) || 1) > 0;
    };
    if (yields()) side = otherThan(side);
    order.push([side, left[side].shift()!]);
  }
  return order;
}

/** Such an entry is read with its neighbours, so it cannot be shared between two different texts. */
const isRunningText = ({ kind, signpost }: Entry): boolean =>
  !signpost && (kind === 'prose' || kind === 'verbatim');

/** Undefined where they cannot both stand. `isNewPlace` says that both sides also added what they stand under. */
export function combine(added: Sides<Entry[]>, setting: Setting, isNewPlace = false): Merged[] | undefined {
  const trees = bySide((side) => treesOf(added[side]));
  const roots = bySide((side) => [...trees[side].keys()]);
  const pairs = equalPairs(roots.ours, roots.theirs);
  const twins = new Set(pairs.flat());
  const own = bySide((side) => roots[side].filter((entry) => !twins.has(entry)));
  if (own.ours.some((a) => own.theirs.some((b) => areRivals(a, b, setting.home === 'archive'))))
    return undefined;
  const ownRoots = [...own.ours, ...own.theirs];
  const bothDiffer = own.ours.length > 0 && own.theirs.length > 0;
  if (bothDiffer && (isNewPlace || pairs.length > 0) && ownRoots.some(isRunningText)) return undefined;
  if (bothDiffer && !setting.home && [...twins].some(isRunningText)) return undefined;
  // Both moved this section here. With no ancestor to compare, a difference may be an edit or a deletion.
  if (isNewPlace && setting.home === 'topic' && ownRoots.length > 0) return undefined;

  const merged: Merged[] = [];
  for (const { a, b, pair } of stretchesOf(roots.ours, roots.theirs, pairs)) {
    for (const [side, root] of interleave({ ours: a, theirs: b }, setting.first))
      for (const entry of [root, ...(trees[side].get(root) ?? [])]) merged.push(takenFrom(side, entry));
    if (!pair) break;
    const twin = { ours: pair[0], theirs: pair[1] };
    const isSame = !twin.ours.signpost && SIDES.every((side) => twin[side].wording === twin.ours.wording);
    const text = isSame || twin.ours.signpost === 'index' ? twin.ours.text : joinSignposts(twin);
    const below = combine(
      bySide((side) => trees[side].get(twin[side]) ?? []),
      setting,
      true,
    );
    if (!text || !below) return undefined;
    merged.push({ entry: twin.ours, ...twin, chunks: [text] }, ...below);
  }
  return merged;
}
