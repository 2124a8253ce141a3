// A quote is found by its text, whatever the white space. It must not be found where the line has come to mean something else.
import { wordSet } from '../../base/grouping';
import { escapeRegExp } from '../../base/patterns';
import type { Range } from '../../base/range';
import { isInBlockComment, withoutComment } from '../../project/comments';

/** A line of these alone could stand in any program. */
const KEYWORDS =
  wordSet(`and as async await begin break case catch class const constructor continue def default do
  done elif else elseif end endif err error esac except export false fi final finally fn for from fun func function if
  import in let module new nil none not null ok or package pass private pub public raise result return self static
  struct super switch then this throw true try undefined use using val value var void while div span script style`);

/** After these, the line goes on with another entry, argument or comment. */
const CLEAN_END = /[ \t]*(?:[\r\n,;)\]}#]|\/[/*]|$)/y;
const OPENS_OR_ENDS = /[:({[}>]$/;
const IN_WORD = /\w/;
/** Bounds the work on a minified file. */
const LONGEST_LINE = 500;

/** An entry gains and loses its comma with its neighbours. */
const coreOf = (quote: string): string => quote.trim().replace(/[\s,;]+$/, '');

function* occurrencesIn(text: string, core: string): Iterable<Range> {
  for (let at = text.indexOf(core); at >= 0; at = text.indexOf(core, at + 1))
    yield { start: at, end: at + core.length };
  // A pattern takes a while to build, and few quotes need one.
  const spaced = [...core.replace(/\s/g, '')].map(escapeRegExp).join('\\s*');
  for (const { index, 0: found } of text.matchAll(new RegExp(spaced, 'g')))
    yield { start: index, end: index + found.length };
}

/** `port = 80` is not in `port = 8080`. */
const isWholeWords = (text: string, { start, end }: Range): boolean =>
  [start, end].every((at) => !(IN_WORD.test(text.charAt(at - 1)) && IN_WORD.test(text.charAt(at))));

function lineAround(text: string, at: number): Range {
  const before = text.slice(Math.max(0, at - LONGEST_LINE), at);
  const rest = text.slice(at, at + LONGEST_LINE).search(/[\r\n]|$/);
  const start = at - before.length + Math.max(before.lastIndexOf('\n'), before.lastIndexOf('\r')) + 1;
  return { start, end: at + rest };
}

function startsInComment(text: string, { start }: Range): boolean {
  const line = lineAround(text, start);
  const lead = text.slice(line.start, start);
  return lead.trim() !== '' && withoutComment(text.slice(line.start, line.end)).length <= lead.length;
}

/** A quote that opens with a comment's mark was of a comment from the first. */
const isCommentedOut = (text: string, place: Range): boolean =>
  startsInComment(text, place) ||
  (withoutComment(text.slice(place.start, place.end)) !== '' && isInBlockComment(text, place.start));

/** `timeout = 60` is not in `timeout = 60 * 60`. */
function endsCleanly(text: string, end: number): boolean {
  CLEAN_END.lastIndex = end;
  return CLEAN_END.test(text) || OPENS_OR_ENDS.test(text.charAt(end - 1));
}

function firstPlace(text: string, quote: string, fits: (place: Range) => boolean): Range | undefined {
  const core = coreOf(quote);
  if (core === '') return undefined;
  for (const place of occurrencesIn(text, core)) if (isWholeWords(text, place) && fits(place)) return place;
  return undefined;
}

/** Where a recorded quote stands. Commenting its line out, or extending its expression, takes it away. */
export const placeOfQuote = (text: string, quote: string): Range | undefined =>
  firstPlace(text, quote, (place) => endsCleanly(text, place.end) && !isCommentedOut(text, place));

/** Where an agent's quote stands, widened as far as `placeOfQuote` needs to find it again. */
export function placeOfNewQuote(text: string, quote: string): { place: Range; quoted: Range } | undefined {
  const quoted =
    firstPlace(text, quote, (place) => isWholeLine(text, place)) ??
    placeOfQuote(text, quote) ??
    firstPlace(text, quote, () => true);
  if (!quoted) return undefined;
  const start = startsInComment(text, quoted) ? lineAround(text, quoted.start).start : quoted.start;
  let { end } = quoted;
  while (!endsCleanly(text, end)) end += 1;
  return { place: { start, end }, quoted };
}

/** Whether it is too little to prove anything. `isWholeLine` lets a short line such as `redis` pass. */
export function isTrivial(quote: string, isWholeLine: boolean): boolean {
  const words = quote.toLowerCase().match(/[\w\u00c0-\uffff]+/g) ?? [];
  const size = words.join('').length;
  const isTelling = words.some((word) => word.length > 1 && !KEYWORDS.has(word));
  return !isTelling || !(isWholeLine || size >= (words.length > 1 ? 6 : 12));
}

export function isWholeLine(text: string, place: Range): boolean {
  const around =
    text.slice(lineAround(text, place.start).start, place.start) +
    text.slice(place.end, lineAround(text, place.end).end);
  return /^[\s,;]*$/.test(around);
}
