import { message } from '../../base/message';
import type { CitedLinesClaim } from '../../claims/kinds/citedLines';
import { filesWithSymbols, type PlacedSymbolClaim } from '../../claims/kinds/placedSymbol';
import { linesCitedBy } from '../../claims/reading/places';
import type { Fix } from '../finding';
import type { TextFile } from '../rule';
import { changePath } from './changePath';

/** A range keeps its length, and a link's label that repeats the lines changes with them. */
export function changeLines({ block, range, first, digits }: CitedLinesClaim, line: number): Fix[] {
  const shifted = (text: string): string =>
    text.replace(/\d+/g, (number) => String(Number(number) + line - first));
  const start = range.end - digits;
  const text = shifted(block.text.slice(start - block.range.start, range.end - block.range.start));
  const before = block.text.slice(0, range.start - block.range.start);
  const [tail, label] =
    new RegExp(`\\b(L?${first}(?:[-–]L?\\d+)?)[\`*]*\\]\\(<?$`).exec(before.slice(-40)) ?? [];
  const inLabel =
    tail && label
      ? [
          {
            start: range.start - tail.length,
            end: range.start - tail.length + label.length,
            text: shifted(label),
          },
        ]
      : [];
  return [
    {
      title: message('Change line {0} → {1}', first, line),
      safe: false,
      edits: [...inLabel, { start, end: range.end, text }],
    },
  ];
}

/** Only where the file is named for this symbol alone, and without a line. */
export function changeFile(
  page: TextFile,
  { block, range }: PlacedSymbolClaim,
  from: string,
  to: string,
): Fix[] {
  const [file] =
    [...filesWithSymbols(block)].find(([, [only, other]]) => only?.range.start === range.start && !other) ??
    [];
  // What follows a file's name is most often a description of that file.
  const isSubject = file && file.range.end + 2 < range.start;
  return file && !isSubject && !linesCitedBy(file) ? changePath(page, file, from, to, 'likely') : [];
}
