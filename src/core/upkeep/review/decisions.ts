// How the decisions on one file add up. Each holds edits to the text that the review began with.
import { applyEdits, type TextEdit } from '../../base/edits';
import { contains, lineEndingOf, lineRange, overlaps, positionAt, type Range } from '../../base/range';
import { wordEditsIn } from '../../changes/editsBetween';
import type { Fix } from '../../check/finding';
import type { Document } from '../../markdown/document';
import type { Item } from './items';

export interface Decision {
  item: Item;
  kind: 'fixed' | 'edited' | 'ignored' | 'confirmed' | 'asked';
  edits: TextEdit[];
  fix?: Fix;
  /** The user's own text for these lines. It began as the earlier decisions had left them, so it stands for those too. */
  typed?: { lines: Range; text: string };
}

export type PlacedEdit = TextEdit & { by: Decision };

export interface Sum {
  edits: PlacedEdit[];
  /** Without those that clash with an earlier one. */
  decisions: Decision[];
}

const isSame = (a: TextEdit, b: TextEdit): boolean =>
  a.start === b.start && a.end === b.end && a.text === b.text;

/** Undefined where the decision clashes. A fix can take the place of smaller fixes, but never of typed text. */
export function withDecision(placed: PlacedEdit[], decision: Decision): PlacedEdit[] | undefined {
  const { typed, edits } = decision;
  const givesWay = (other: PlacedEdit): boolean =>
    typed
      ? contains(typed.lines, other)
      : !other.by.typed &&
        edits.some((edit) => isSame(edit, other) || (contains(edit, other) && overlaps(edit, other)));
  const clashes = (other: PlacedEdit): boolean =>
    (typed ? [typed.lines, ...edits] : edits).some(
      (own) =>
        overlaps(own, other) || (!typed && own.start < own.end && !!other.by.typed && contains(own, other)),
    );
  const kept = placed.filter((other) => !givesWay(other));
  return kept.some(clashes) ? undefined : [...kept, ...edits.map((edit) => ({ ...edit, by: decision }))];
}

/** Of one file's decisions, in the order in which they were made. */
export function sumOf(decisions: Decision[]): Sum {
  const sum: Sum = { edits: [], decisions: [] };
  for (const decision of decisions) {
    const edits = withDecision(sum.edits, decision);
    if (!edits) continue;
    sum.edits = edits;
    sum.decisions.push(decision);
  }
  return sum;
}

const growthOf = (edits: TextEdit[]): number =>
  edits.reduce((sum, { start, end, text }) => sum + text.length - (end - start), 0);

/** Where a range stands after the edits. It takes in those that it overlaps. */
export function rangeAfter(range: Range, edits: TextEdit[]): Range {
  const touching = edits.filter((edit) => overlaps(edit, range));
  const start = Math.min(range.start, ...touching.map((edit) => edit.start));
  const end = Math.max(range.end, ...touching.map((edit) => edit.end));
  const shift = growthOf(edits.filter((edit) => edit.end <= start));
  return { start: start + shift, end: end + shift + growthOf(touching) };
}

/** The lines that a range lies on, without the last one's ending. */
export function linesAround({ text, lineStarts }: Document, { start, end }: Range): Range {
  const lineAt = (offset: number): Range => lineRange(text, lineStarts, positionAt(lineStarts, offset).line);
  return { start: lineAt(start).start, end: lineAt(end).end };
}

/** What is offered for typing: whole lines, as the decisions so far leave them, with the line ends of a text box. */
export function editableLines({ document, range }: Item, placed: TextEdit[]): { lines: Range; text: string } {
  let lines = linesAround(document, range);
  const sticksOut = (edit: TextEdit): boolean => overlaps(edit, lines) && !contains(lines, edit);
  for (let edit = placed.find(sticksOut); edit; edit = placed.find(sticksOut))
    lines = linesAround(document, {
      start: Math.min(lines.start, edit.start),
      end: Math.max(lines.end, edit.end),
    });
  const { start, end } = lines;
  const within = placed
    .filter((edit) => contains(lines, edit))
    .map((edit) => ({ ...edit, start: edit.start - start, end: edit.end - start }));
  return { lines, text: applyEdits(document.text.slice(start, end), within).replace(/\r\n?/g, '\n') };
}

/** It changes only the words that differ, so that the line's other findings keep their fixes. No text removes the lines. */
export function typedDecision(item: Item, lines: Range, text: string): Decision {
  const { text: whole, lineStarts } = item.document;
  const { start, end } = lines;
  const ending = lineEndingOf(/[\r\n]/.test(whole.slice(start)) ? whole.slice(start) : whole);
  const edits =
    text.trim() === ''
      ? [{ start, end: lineStarts[positionAt(lineStarts, end).line] ?? end, text: '' }]
      : wordEditsIn(whole, { start, end, text: text.replace(/\r\n?|\n/g, ending) });
  return { item, kind: 'edited', edits, typed: { lines, text } };
}

/** Whether someone else's edits, of whole lines, have reached the lines of any of these ranges. */
export const isOvertaken = (document: Document, ranges: Range[], changes: TextEdit[]): boolean =>
  ranges.some(({ start, end }) => {
    const lines = linesAround(document, { start, end: Math.max(start, end - 1) });
    return changes.some((change) => overlaps(change, { start: lines.start, end: lines.end + 1 }));
  });
