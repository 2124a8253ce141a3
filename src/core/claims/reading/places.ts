// What a page says of a file's inside: the lines that it cites, and the symbols that it puts there.
import type { Range } from '../../base/range';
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
const IN_LIST = /^(?:[,/+&、]|,? ?(?:and|or))$/;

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

const areListed = (block: Block, a: Range, b: Range): boolean =>
  IN_LIST.test(gapBetween(block, Math.min(a.end, b.end), Math.max(a.start, b.start)));

/** The symbols from the nearest on, for as long as they form one list. */
function listFrom(block: Block, symbols: Named[]): Named[] {
  const end = symbols.findIndex(({ range }, at) => {
    const previous = symbols[at - 1];
    return previous && !areListed(block, previous.range, range);
  });
  return end < 0 ? symbols : symbols.slice(0, end);
}

function symbolsBeside(file: PathClaim, symbols: Named[]): Named[] {
  const { block, range } = file;
  const end = linesCitedBy(file)?.range.end ?? range.end;
  const before = symbols.filter((symbol) => symbol.range.end <= range.start).reverse();
  if (before[0] && BEFORE_FILE.test(gapBetween(block, before[0].range.end, range.start)))
    return listFrom(block, before);
  const after = symbols.filter((symbol) => symbol.range.start >= end);
  return after[0] && AFTER_FILE.test(gapBetween(block, end, after[0].range.start))
    ? listFrom(block, after)
    : [];
}

/** Gives each file the symbols that are said to be in it. One that stands between two files belongs to the later. */
export function symbolsByFile(files: PathClaim[], symbols: Named[]): Map<PathClaim, Named[]> {
  const free = new Set(symbols.toSorted((a, b) => a.range.start - b.range.start));
  const fromLast = files.toSorted((a, b) => b.range.start - a.range.start);
  return new Map(
    fromLast.map((file, at) => {
      const joined = symbolJoinedTo(file);
      if (joined) return [file, [joined]];
      // Of a list of files, any one may hold the symbol.
      const isListed = [fromLast[at - 1], fromLast[at + 1]].some(
        (other) => other && areListed(file.block, file.range, other.range),
      );
      const own = isListed || free.size === 0 ? [] : symbolsBeside(file, [...free]);
      for (const symbol of own) free.delete(symbol);
      return [file, own];
    }),
  );
}
