import { maskedLinesOf, shortened } from '../../markdown/masking';
import type { Match } from './ranking';
import { folded } from './terms';

export interface MatchingLine {
  line: number;
  text: string;
}

const LINE_LENGTH = 160;
const LEAD = 50;

/** Of a long line, the part around the first term. */
function around(line: string, terms: string[]): string {
  const text = line.replace(/\s+/g, ' ').trim();
  const plain = folded(text);
  const first = Math.min(...terms.map((term) => plain.indexOf(term)).filter((at) => at >= 0), text.length);
  const isFar = text.length > LINE_LENGTH && first > LINE_LENGTH - LEAD && first < text.length;
  return shortened(
    isFar ? `…${text.slice(first - LEAD).replace(/^[\udc00-\udfff]/, '')}` : text,
    LINE_LENGTH,
  );
}

function bestOf(lines: string[], terms: string[]): { at: number; count: number } {
  let best = { at: -1, count: 0 };
  lines.forEach((line, at) => {
    const plain = folded(line);
    const count = terms.filter((term) => plain.includes(term)).length;
    if (count > best.count) best = { at, count };
  });
  return best;
}

/** The line that matches best. A heading is printed anyway, so the first line under it stands for it. */
export function matchingLineOf({ section, row }: Match, terms: string[], isTagged: boolean): MatchingLine {
  const { file, line, lines, headingLines } = section.passage;
  if (isTagged && file.document) {
    const header = maskedLinesOf(file.document).slice(0, line - 1);
    const from = Math.max(
      0,
      header.findIndex((text) => /^\W?tags\b/.test(text)),
    );
    const at = from + Math.max(0, bestOf(header.slice(from), terms).at);
    return { line: at + 1, text: around(header[at] ?? '', terms) };
  }
  const body = lines.slice(headingLines);
  if (row && bestOf([row.text], terms).count >= bestOf(lines.slice(0, headingLines), terms).count)
    return { line: row.line, text: around(lines[row.line - line] ?? '', terms) };
  return {
    line,
    text: around(body.find((text) => /[\p{L}\d]/u.test(text) && !/^\s*(?:```|~~~)/.test(text)) ?? '', terms),
  };
}
