// The blank lines, rules and list numbers between the merged entries.
import { NUMBER, parentsAmong, type Entry } from './entries';
import { narrowed } from './lines';
import { bySide, changedOf, type Chunk, type Merged, type Piece } from './pieces';

const VERSIONS = ['ours', 'theirs', 'base'] as const;

const isListed = ({ kind }: Entry): boolean => kind === 'item' || kind === 'row' || kind === 'field';

function leadBetween(above: Merged | undefined, merged: Merged): string {
  const [ours, theirs, base] = VERSIONS.map((version) => {
    const entry = merged[version];
    const wasNext = entry && (above ? above[version]?.next === entry : !entry.previous);
    return wasNext ? entry.lead : undefined;
  });
  const known =
    ours !== undefined && theirs !== undefined ? changedOf({ base, ours, theirs }) : (ours ?? theirs);
  const { entry } = merged;
  if (known !== undefined || !above) return known ?? '';
  // They were never neighbours, so they are spaced as either was from its like.
  if (/\S/.test(entry.lead)) return entry.lead.replace(/^(?!\r?\n)/, '\n');
  const isAlike = (a: Entry, b?: Entry): boolean => a.kind === b?.kind && a.rank === b.rank;
  const follower = above.entry.next;
  if (follower && isAlike(entry, follower)) return follower.lead;
  if (isAlike(above.entry, entry.previous)) return entry.lead;
  if (isListed(entry) && entry.kind === above.entry.kind && !(entry.kind === 'row' && entry.holds))
    return entry.previous?.kind === entry.kind ? entry.lead : '';
  return entry.lead || '\n';
}

/** Lists that counted 1, 2, 3 still do. After a conflict in one, the count is not known. */
function renumber(pieces: Piece[]): void {
  const all = pieces.flatMap((piece) => ('conflict' in piece ? Object.values(piece.conflict).flat() : piece));
  const settled = new Set<Piece>(pieces);
  const counts = new Map<Merged | undefined, number>();
  for (const [merged, parent] of parentsAmong(all, ({ entry }) => entry)) {
    const { entry, chunks } = merged;
    const count = settled.has(merged) ? (counts.get(parent) ?? 0) + 1 : NaN;
    const isNumbered = entry.kind === 'item' && NUMBER.test(entry.text);
    counts.set(parent, entry.isCounted ? count : isNumbered ? NaN : 0);
    if (!entry.isCounted || Number.isNaN(count) || typeof chunks[0] !== 'string') continue;
    // A wider number would need all that stands under it indented anew.
    const fits = (old: string): boolean => entry.next?.parent !== entry || `${count}`.length <= old.length;
    chunks[0] = chunks[0].replace(NUMBER, (whole, indent: string, old: string) =>
      fits(old) ? indent + count : whole,
    );
  }
}

export function chunksOf(pieces: Piece[]): Chunk[] {
  renumber(pieces);
  let above: Merged | undefined;
  return pieces.flatMap((piece): Chunk[] => {
    const before = above;
    if (!('conflict' in piece)) {
      above = piece;
      return [leadBetween(before, piece), ...piece.chunks];
    }
    const { conflict } = piece;
    above = conflict.ours.at(-1) ?? conflict.theirs.at(-1) ?? before;
    const textOf = (list: Merged[]): string =>
      list.map((merged, at) => leadBetween(list[at - 1] ?? before, merged) + merged.entry.text).join('');
    return narrowed(bySide((side) => textOf(conflict[side])));
  });
}
