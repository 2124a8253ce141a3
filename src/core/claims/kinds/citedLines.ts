import { message } from '../../base/message';
import { definingLine, occursIn } from '../../project/sourceSearch';
import { UNKNOWN, type Claim, type ClaimKind } from '../claim';
import { codeOf, onlyFileNamed, rowsOf } from '../evidence/fileTexts';
import { linesCitedBy } from '../reading/places';
import { filesWithSymbols } from './placedSymbol';

/** Its range runs from the file's name to the last digit. */
export interface CitedLinesClaim extends Claim {
  path: string;
  first: number;
  last: number;
  /** How many of the range's last characters give the lines. */
  digits: number;
  /** The one symbol that is said to be there. */
  name?: string;
}

/** A citation may start at the comment above a symbol, and a few lines off mislead nobody. */
const SLACK = 5;

const indentOf = (row: string): number => row.search(/\S/);

/** The last line of what opens on this one, by its indentation. Lines count from 1. */
function endOfBody(rows: string[], line: number): number {
  const indent = indentOf(rows[line - 1] ?? '');
  const next = rows.findIndex(
    (row, at) => at >= line && /^\s*[^\s{})\]#]/.test(row) && indentOf(row) <= indent,
  );
  return next < 0 ? rows.length : next;
}

/** The file has the cited lines, and the symbol that is named with them is there. The evidence has the symbol's line. */
export const citedLinesKind: ClaimKind<CitedLinesClaim, { file: string; line?: number }> = {
  rule: 'stale-path',

  extract: (block) =>
    [...filesWithSymbols(block)].flatMap(([file, symbols]) => {
      const cited = linesCitedBy(file);
      if (!cited) return [];
      const { first, last, range } = cited;
      const name = symbols.length === 1 ? symbols[0]?.name : undefined;
      const digits = range.end - range.start;
      return [
        { path: file.path, first, last, digits, name, block, range: { ...range, start: file.range.start } },
      ];
    }),

  async verify({ path, first, last, name }, { project, tree }) {
    const file = onlyFileNamed(path, tree);
    const text = file && (await codeOf(project, file));
    if (file === undefined || text === undefined) return UNKNOWN;
    const rows = rowsOf(text);
    const lines = rows.flatMap((row, at) => (name && occursIn(row, name, 'symbol') ? [at + 1] : []));
    const isNear = (line: number): boolean => line - SLACK <= last && first <= endOfBody(rows, line) + SLACK;
    if (name && lines[0] && (first > rows.length || !lines.some(isNear))) {
      const line = lines.length === 1 ? lines[0] : definingLine(rows, name);
      const why = message('{0} is at line {1} of {2}, not at line {3}.', name, line ?? lines[0], file, first);
      return { status: 'contradicted', evidence: { file, line }, why };
    }
    const evidence = { file };
    if (first <= rows.length && last <= rows.length + SLACK) return { status: 'holds', evidence };
    return {
      status: 'contradicted',
      evidence,
      why: message('{0} ends at line {1}, before line {2}.', file, rows.length, last),
    };
  },

  describe: ({ name = '' }, { evidence }) =>
    evidence?.line
      ? [
          {
            text: message('{0} is defined in {1}, line {2}.', name, evidence.file, evidence.line),
            at: { path: evidence.file, line: evidence.line },
          },
        ]
      : [],
};
