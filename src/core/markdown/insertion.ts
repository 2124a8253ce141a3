// What adding lines to someone's page has to respect.
import type { TextEdit } from '../base/edits';
import { contains, lineEndingOf, type Range } from '../base/range';
import type { Document } from './document';
import { FENCED_OFF } from './markers';

/** Tells whether a place lies outside the text that another tool or the user has fenced off. */
export function openPlacesOf({ text }: Document): (place: { range: Range }) => boolean {
  const fenced = [...text.matchAll(FENCED_OFF)].map(({ index, 0: whole }) => ({
    start: index,
    end: index + whole.length,
  }));
  return ({ range: { start } }) => !fenced.some((range) => contains(range, { start, end: start }));
}

/** Adds lines after the last text before `at`, as a block of their own unless `tight`. */
export function insertion({ text }: Document, at: number, rows: string[], tight = false): TextEdit {
  const ending = lineEndingOf(text);
  const last = text.slice(0, at).trimEnd().length;
  const start = last + (/^[ \t]*/.exec(text.slice(last, last + 100))?.[0].length ?? 0);
  const isFollowedClosely = !tight && /^(?:\r\n?|\n)[ \t]*\S/.test(text.slice(start, start + 100));
  const lead = start === 0 ? '' : ending.repeat(tight ? 1 : 2);
  return { start, end: start, text: lead + rows.join(ending) + (isFollowedClosely ? ending : '') };
}

export function endsInOpenFence({ blocks, text }: Document): boolean {
  const last = blocks.at(-1);
  return last?.kind === 'code' && text.slice(last.range.end).trim() === '';
}
