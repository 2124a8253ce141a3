// Within one entry, such as a block of code, lines merge as in git: changes that touch are a conflict.
import { diffArrays } from 'diff';
import { linesOf } from './entries';
import { bySide, SIDES, type Chunk, type Sides, type Versions } from './pieces';

const EDIT_LIMIT = 2000;

/** For each line of the ancestor that a side kept, its index there. */
function keptLines(base: string[], side: string[]): Map<number, number> {
  const kept = new Map<number, number>();
  let [from, to] = [0, 0];
  for (const { added, removed, count } of diffArrays(base, side, { maxEditLength: EDIT_LIMIT }) ?? []) {
    if (!added && !removed) for (let at = 0; at < count; at += 1) kept.set(from + at, to + at);
    if (!added) from += count;
    if (!removed) to += count;
  }
  return kept.set(base.length, side.length);
}

export function mergeLines(texts: Versions<string>): Chunk[] {
  const base = linesOf(texts.base);
  const lines = bySide((side) => linesOf(texts[side]));
  const kept = bySide((side) => keptLines(base, lines[side]));
  const chunks: Chunk[] = [];
  let start = 0;
  for (let at = 0; at <= base.length; at += 1) {
    if (!SIDES.every((side) => kept[side].has(at))) continue;
    const old = base.slice(start, at).join('');
    const { ours, theirs } = bySide((side) =>
      lines[side].slice((kept[side].get(start - 1) ?? -1) + 1, kept[side].get(at)).join(''),
    );
    if (ours === old || theirs === old || ours === theirs) chunks.push(ours === old ? theirs : ours);
    else chunks.push(...narrowed({ ours, theirs }));
    chunks.push(base[at] ?? '');
    start = at + 1;
  }
  return chunks.filter((chunk) => chunk !== '');
}

/** Takes the lines with which both sides start or end out of a conflict. */
export function narrowed(conflict: Sides<string>): Chunk[] {
  const { ours, theirs } = bySide((side) => linesOf(conflict[side]));
  let [before, after] = ['', ''];
  for (; ours.length > 0 && ours[0] === theirs[0]; theirs.shift()) before += ours.shift();
  for (; ours.length > 0 && ours.at(-1) === theirs.at(-1); theirs.pop()) after = ours.pop() + after;
  const rest = ours.length + theirs.length > 0 ? [{ ours: ours.join(''), theirs: theirs.join('') }] : [];
  return [before, ...rest, after];
}
