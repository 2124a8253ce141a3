// What a page says of a file's inside: the lines that it cites, and the symbols that it puts there.
import { contains, type Range } from '../../base/range';
import type { Block } from '../../markdown/document';
import type { PathClaim } from './pathWords';

export interface Named {
  name: string;
  range: Range;
}

export interface CitedLines {
  first: number;
  last: number;
  /** From the first digit to the last. */
  range: Range;
}

const textOf = ({ text, range }: Block, start: number, end: number): string =>
  text.slice(start - range.start, end - range.start);

/** `:41`, `:41-45`, `#L41-L45`, and "(lines 41 to 45)". */
const LINES =
  /^(:|#L|[`*]*,? \(?(?:(?:at |on )?[Ll]ines? |L))(\d{1,6})(?:(?:[-–]| to )L?(\d{1,6}))?(?![\w/]|\.\d)/;

export function linesCitedBy({ block, range: { end } }: PathClaim): CitedLines | undefined {
  const [whole, lead = '', first, last = first] = LINES.exec(textOf(block, end, end + 40)) ?? [];
  if (!whole || Number(last) < Number(first)) return undefined;
  return {
    first: Number(first),
    last: Number(last),
    range: { start: end + lead.length, end: end + whole.length },
  };
}

/** `cart.py::Cart::add`, `cart.ts:addItem` and `cart.ts#addItem` name their last part. */
export function symbolJoinedTo({ block, range: { end } }: PathClaim): Named | undefined {
  const [whole, name] =
    /^(?:::?|#(?!L\d))(?:\w+(?:::|\.))*([A-Za-z_]\w{2,})(?![\w-])/.exec(textOf(block, end, end + 200)) ?? [];
  return whole && name
    ? { name, range: { start: end + whole.length - name.length, end: end + whole.length } }
    : undefined;
}

const SORTS = 'function|method|class|hook|component|struct|enum|type|interface|trait|constant|helper';
const PLACING = 'defined|declared|implemented|located|exported|found|lives?';
const PREPOSITIONS = 'in|at|from|em|en|dans|в|在|位于';
const HOLDING = "exports|defines|declares|contains|holds|has|'s|の|中的|的";

/** What may stand between a symbol and its file, between a file and its symbol, and between two symbols of a list. */
const BEFORE_FILE = new RegExp(
  `^(?:(?:${SORTS})e?s? ?)?(?:[(（:|–—-]|[(（,:–—-]? ?(?:(?:is|are) )?(?:(?:${PLACING}) )?(?:${PREPOSITIONS}))$`,
  'i',
);
const AFTER_FILE = new RegExp(`^\\)? ?(?:[(（:：|–—-]|(?:${HOLDING})(?: the)?)$`);
const IN_LIST = /^(?:[,/+&、]|,? ?and)$/;

/** The words between two places, without marks and without the rest of a call. */
function gapBetween(block: Block, start: number, end: number): string {
  if (end - start > 200) return '…';
  return textOf(block, start, end)
    .replace(/^(?:\.\w+)*(?:<[^<>]*>)?(?:\([^()]*\))?/, '')
    .replace(/\[[^[\]]*\]\($/, '')
    .replace(/[`*[\]]/g, '')
    .replace(/\s+/g, ' ')
    .trim();
}

/** The symbols from the nearest on, for as long as they form one list. */
function listFrom(block: Block, symbols: Named[]): Named[] {
  const end = symbols.findIndex(({ range }, at) => {
    const other = symbols[at - 1]?.range;
    return (
      other &&
      !IN_LIST.test(gapBetween(block, Math.min(range.end, other.end), Math.max(range.start, other.start)))
    );
  });
  return end < 0 ? symbols : symbols.slice(0, end);
}

/** Gives each file the symbols that are said to be in it. One that stands between two files belongs to the later. */
export function symbolsByFile(files: PathClaim[], symbols: Named[]): Map<PathClaim, Named[]> {
  const free = new Set(
    symbols
      .filter(({ range }) => !files.some((file) => contains(file.range, range)))
      .sort((a, b) => a.range.start - b.range.start),
  );
  const placed = new Map<PathClaim, Named[]>();
  for (const file of files.toSorted((a, b) => b.range.start - a.range.start)) {
    const { block, range } = file;
    const end = linesCitedBy(file)?.range.end ?? range.end;
    const before = [...free].filter((symbol) => symbol.range.end <= range.start).reverse();
    const after = [...free].filter((symbol) => symbol.range.start >= end);
    const joined = symbolJoinedTo(file);
    const own = joined
      ? [joined]
      : before[0] && BEFORE_FILE.test(gapBetween(block, before[0].range.end, range.start))
        ? listFrom(block, before)
        : after[0] && AFTER_FILE.test(gapBetween(block, end, after[0].range.start))
          ? listFrom(block, after)
          : [];
    for (const symbol of own) free.delete(symbol);
    placed.set(file, own);
  }
  return placed;
}
