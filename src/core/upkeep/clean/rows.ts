import { lineEndingOf } from '../../base/range';
import { definitionsOf } from '../../markdown/links';
import { isTitle } from './entries';
import { headLinesOf, isBlank, linesFrom, type PageLayout, type Piece } from './pageLayout';
import { referencesOf } from './pins';

/** A line of the page by its number, or new text with its line ending. */
export type Row = number | string;

export interface Parting {
  staying: Row[];
  /** The pieces under their headings, and then the reference definitions that they use. */
  leaving: Row[];
}

/** A heading, lead-in or table header goes too once nothing is left under it. */
function withEmptied(pieces: Piece[]): Set<Piece> {
  const all = new Set(pieces);
  const left = new Map<Piece, number>();
  for (const { parent } of all) {
    if (!parent?.parent || isTitle(parent)) continue;
    const count = (left.get(parent) ?? parent.children.filter(({ kind }) => kind !== 'rule').length) - 1;
    left.set(parent, count);
    if (count === 0) all.add(parent);
  }
  return all;
}

/** Whether two lines that were apart need a blank line between them to mean what they did. */
function needsGap({ lines, owners }: PageLayout, above: number, below: number): boolean {
  if (below === above + 1 || isBlank(lines[above]) || isBlank(lines[below])) return false;
  if ([above, below].every((line) => /^\[[^\]]+\]: /.test(lines[line] ?? '')) && !isBlank(lines[below - 1]))
    return false;
  const [upper, lower] = [owners[above], owners[below]];
  if (lower?.line !== below) return true;
  if (lower.kind === 'row') return upper !== lower.parent && upper?.parent !== lower.parent;
  if (lower.kind === 'paragraph') return upper?.kind !== 'paragraph' || isBlank(lines[below - 1]);
  if (lower.kind !== 'item') return true;
  if (upper?.kind === 'item') return false;
  return isBlank(lines[above + 1]) || (upper?.kind !== 'section' && /^\s*\d/.test(lines[below] ?? ''));
}

function joined(layout: PageLayout, numbers: number[]): Row[] {
  const ending = lineEndingOf(layout.document.text);
  const rows = numbers.flatMap((line, at): Row[] => {
    const above = numbers[at - 1];
    return above !== undefined && needsGap(layout, above, line) ? [ending, line] : [line];
  });
  const endsAsBefore = numbers.at(-1) === layout.lines.length - 1;
  while (!endsAsBefore && rows.length > 0 && isBlank(layout.lines[Number(rows.at(-1))])) rows.pop();
  return rows;
}

export function partRows(layout: PageLayout, pieces: Piece[], pinned: Set<number>): Parting {
  const { document, lines } = layout;
  const linesOf = ({ line, lastLine }: Piece): number[] => linesFrom(line, lastLine);
  const all = [...withEmptied(pieces)].filter((piece) => !linesOf(piece).some((line) => pinned.has(line)));
  const moved = new Set(all.flatMap(linesOf));
  const headings = new Set<number>();
  for (const piece of all) {
    for (let above = piece.parent; above && !(isTitle(above) && above.head?.isTitle); above = above.parent)
      for (const line of headLinesOf(above)) headings.add(line);
  }

  const definitions = definitionsOf(document).filter(({ isPlain }) => isPlain);
  const defining = new Set(definitions.map(({ line }) => line));
  const references = referencesOf(document).filter(({ line }) => !defining.has(line));
  const labelsOn = (test: (line: number) => boolean): Set<string> =>
    new Set(references.filter(({ line }) => test(line)).map(({ label }) => label));
  const usedHere = labelsOn((line) => !moved.has(line));
  const usedThere = labelsOn((line) => moved.has(line) || headings.has(line));
  const copied = definitions.filter(({ label }) => usedThere.has(label));
  for (const { line } of definitions) moved.delete(line);
  const given = new Set(
    copied.filter(({ label, line }) => !usedHere.has(label) && !pinned.has(line)).map(({ line }) => line),
  );

  const numbers = linesFrom(1, lines.length - 1);
  const leaving = joined(
    layout,
    numbers.filter((line) => moved.has(line) || headings.has(line)),
  );
  while (leaving.length > 0 && isBlank(lines[Number(leaving.at(-1))])) leaving.pop();
  return {
    staying: joined(
      layout,
      numbers.filter((line) => !moved.has(line) && !given.has(line)),
    ),
    leaving: [
      ...leaving,
      // To a renderer without footnotes one is a paragraph, which would take in a definition right below it.
      ...copied.flatMap(({ line }, at): Row[] =>
        at === 0 || copied[at - 1]?.label.startsWith('^') ? [lineEndingOf(document.text), line] : [line],
      ),
    ],
  };
}
