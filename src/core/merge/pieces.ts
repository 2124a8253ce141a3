// What a merged page is made of.
import type { Entry } from './entries';

export const SIDES = ['ours', 'theirs'] as const;

export type Side = (typeof SIDES)[number];

export type Sides<T> = Record<Side, T>;

export type Versions<T> = Sides<T> & { base: T };

export const otherThan = (side: Side): Side => (side === 'ours' ? 'theirs' : 'ours');

export const bySide = <T>(valueOf: (side: Side) => T): Sides<T> => ({
  ours: valueOf('ours'),
  theirs: valueOf('theirs'),
});

/** Lines that are settled, or the two sides of a conflict. */
export type Chunk = string | Sides<string>;

/** An entry of the result, with what it is in each version that has it. */
export interface Merged extends Partial<Versions<Entry>> {
  /** The version that gives it its place in the outline. */
  entry: Entry;
  chunks: Chunk[];
}

export type Piece = Merged | { conflict: Sides<Merged[]> };

export const takenFrom = (side: Side, entry: Entry): Merged => ({
  entry,
  [side]: entry,
  chunks: [entry.text],
});

/** The value of the side that changed it. For layout only, where it does not matter whose is taken. */
export const changedOf = <T>({ base, ours, theirs }: Versions<T>): T => (ours === base ? theirs : ours);
