// Goes through the ancestor's entries, and settles what both sides did at each place.
import { combine, type Setting } from './additions';
import type { Alignment } from './alignment';
import type { Entry } from './entries';
import { mergeLines } from './lines';
import {
  bySide,
  changedOf,
  otherThan,
  SIDES,
  takenFrom,
  type Merged,
  type Piece,
  type Side,
  type Sides,
  type Versions,
} from './pieces';
import { joinSignposts } from './signposts';

/** All that lies between two entries that both sides still have. */
export interface Stretch extends Versions<Entry[]> {
  /** How many of the ancestor's entries are above it. */
  start: number;
  /** The entry after it. */
  end?: Merged;
  /** Absent while it is in conflict. */
  settled?: Merged[];
}

export type Aligned = Sides<Alignment> & { base: Entry[] };

function mergeEntry(versions: Versions<Entry>): Merged {
  const { base, ours, theirs } = versions;
  const edited = SIDES.filter((side) => versions[side].wording !== base.wording);
  const entry = versions[edited[0] ?? (ours.text === base.text ? 'theirs' : 'ours')];
  const joined = edited.length === 2 ? joinSignposts(versions, base) : undefined;
  const chunks =
    joined || edited.length < 2 || ours.wording === theirs.wording
      ? [joined ?? entry.text]
      : mergeLines({ base: base.text, ours: ours.text, theirs: theirs.text });
  const shape = changedOf({ base: base.rank, ours: ours.rank, theirs: theirs.rank });
  return { ...versions, entry: entry.rank === shape ? entry : theirs, chunks };
}

const isEdited = ({ origins }: Alignment, entry: Entry): boolean =>
  origins.has(entry) && origins.get(entry)?.wording !== entry.wording;

function settle(stretch: Stretch, aligned: Aligned, home: Setting['home']): Merged[] | undefined {
  const { base, start } = stretch;
  // Whatever is edited here, the other side has taken out.
  if (SIDES.some((side) => stretch[side].some((entry) => isEdited(aligned[side], entry)))) return undefined;
  const added = bySide((side) => stretch[side].filter((entry) => aligned[side].places.has(entry)));
  const wordings = bySide((side) => added[side].map(({ wording }) => wording).join(''));
  const placeOf = (side: Side, entry?: Entry): number => (entry && aligned[side].places.get(entry)) ?? 0;
  const clashes = (side: Side): boolean => {
    const other = otherThan(side);
    const isRewritten = (at: number): boolean => aligned[side].rewritten.has(base[at - start]!);
    return (
      base.some((entry) => aligned[side].rewritten.has(entry) && !aligned[other].kept.has(entry)) ||
      added[other].some(
        (entry) => isRewritten(placeOf(other, entry) - 1) && isRewritten(placeOf(other, entry)),
      )
    );
  };
  if (wordings.ours !== wordings.theirs && SIDES.some(clashes)) return undefined;
  const first = placeOf('theirs', added.theirs[0]) < placeOf('ours', added.ours[0]) ? 'theirs' : 'ours';
  return combine(added, { home, first });
}

export function stretchesIn(aligned: Aligned, home: Setting['home']): Stretch[] {
  const stretches: Stretch[] = [];
  const from = { base: 0, ours: 0, theirs: 0 };
  const takeUpTo = (version: keyof typeof from, entries: Entry[], last?: Entry): Entry[] => {
    const [start, end] = [from[version], last ? entries.indexOf(last, from[version]) : entries.length];
    from[version] = end + 1;
    return entries.slice(start, end);
  };
  for (const base of [...aligned.base, undefined]) {
    const kept = bySide((side) => base && aligned[side].kept.get(base));
    const { ours, theirs } = kept;
    if (base && !(ours && theirs)) continue;
    const stretch: Stretch = {
      start: from.base,
      base: takeUpTo('base', aligned.base, base),
      ...bySide((side) => takeUpTo(side, aligned[side].entries, kept[side])),
      end: base && ours && theirs && mergeEntry({ base, ours, theirs }),
    };
    stretches.push({ ...stretch, settled: settle(stretch, aligned, home) });
  }
  return stretches;
}

/** What only one side took out stays out, but for the headings that say where the rest stood. */
function conflictIn(stretch: Stretch, aligned: Aligned): Piece[] {
  const shown = bySide((side) => {
    const needed = new Set<Entry | undefined>();
    for (const entry of stretch[side].toReversed()) {
      const origin = aligned[side].origins.get(entry);
      const isAtIssue =
        !origin || isEdited(aligned[side], entry) || aligned[otherThan(side)].rewritten.has(origin);
      if (isAtIssue || needed.has(entry)) needed.add(entry).add(entry.parent);
    }
    return stretch[side].filter((entry) => needed.has(entry)).map((entry) => takenFrom(side, entry));
  });
  // A new signpost must outlast the user's choice of a side.
  const isApart = (side: Side, { entry }: Merged): boolean =>
    !!entry.signpost &&
    aligned[side].places.has(entry) &&
    !shown[otherThan(side)].some((other) => other.entry.key === entry.key);
  const apart = SIDES.flatMap((side) => shown[side].filter((merged) => isApart(side, merged)));
  return [
    ...apart.filter(({ entry }) => entry.signpost === 'pointer'),
    { conflict: bySide((side) => shown[side].filter((merged) => !apart.includes(merged))) },
    ...apart.filter(({ entry }) => entry.signpost !== 'pointer'),
  ];
}

export const piecesOf = (stretch: Stretch, aligned: Aligned): Piece[] => [
  ...(stretch.settled ?? conflictIn(stretch, aligned)),
  ...(stretch.end ? [stretch.end] : []),
];
