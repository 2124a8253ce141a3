// Whether a line is about one name and nothing else, so that all of it is false once that name is.
import { hasLetter } from '../../base/names';
import { contains, overlaps, type Range } from '../../base/range';
import type { Claim } from '../../claims/claim';
import { commandsOf } from '../../claims/reading/commands';
import { dependenciesOf } from '../../claims/kinds/dependency';
import { pathsOf } from '../../claims/reading/paths';
import { symbolsOf } from '../../claims/kinds/symbol';
import { wordsOf } from '../../claims/reading/wording';
import { hasCue } from '../../language/cues';

/** "State:" or a first cell. More words than these make a statement of their own. */
const LABEL = /^[^:：|,.;]{1,30}[:：|][^\p{L}\d]*$/u;
const LABEL_WORDS = 3;
/** What follows this describes the name, so its "and" joins no second subject. */
const DESCRIPTION = /^[^\p{L}\d,&+/]*?(?:[:：(（|]|\s[-–—]\s)/u;
const SECOND_SENTENCE = /[;；]|[.!?]\W*\s\W*\w|[。！？].*\p{L}|\)[^|]*\p{L}/u;

/** The name with its code span, or with the whole link that it is the target of. */
function extentOf({ block, range }: Claim): Range {
  const span = block.spans.find((each) => each.kind !== 'struck' && contains(each, range));
  if (span?.kind !== 'link') return span ?? range;
  return {
    start: block.range.start + block.text.lastIndexOf('[', span.start - block.range.start),
    end: span.end + 1,
  };
}

function sidesOf(claim: Claim): { before: string; after: string } {
  const { block } = claim;
  const { start, end } = extentOf(claim);
  const from = (block.task?.mark.end ?? Infinity) <= start ? (block.task?.mark.end ?? 0) : block.range.start;
  const part = (a: number, b?: number): string =>
    wordsOf(block).slice(a - block.range.start, b && b - block.range.start);
  return { before: part(from, start), after: part(end) };
}

function namesNothingElse(claim: Claim): boolean {
  const { block, range } = claim;
  const extent = extentOf(claim);
  // "Up/down" is no path.
  const paths = pathsOf(block).filter(({ shape }) => shape !== 'unsure');
  const products = dependenciesOf(block, true).filter(({ technologies }) => technologies.length > 0);
  const named = [...paths, ...symbolsOf(block), ...products];
  const isChain = /&&|[;|]/.test(
    block.text.slice(extent.start - block.range.start, extent.end - block.range.start),
  );
  return (
    !isChain &&
    // An address, an anchor or a comment is worth keeping by itself.
    !/:\/\/|<[!a-z]|\]\[|\[\^/i.test(block.text) &&
    block.spans.every((span) => contains(extent, span)) &&
    named.every(
      (other) =>
        overlaps(other.range, range) || (block.spans[0]?.kind !== 'code' && contains(extent, other.range)),
    ) &&
    commandsOf(block).every((other) => contains(extent, other.range))
  );
}

/** After the name comes at most a description of it. */
export function saysNoMore(claim: Claim): boolean {
  const { after } = sidesOf(claim);
  const joins = DESCRIPTION.test(after)
    ? /[,，]\W*(?:and|but|while)\b|\b(?:but|then|while)\b/.test(after)
    : /[,，、&+/]/.test(after) || hasCue('joiner', after);
  return !joins && !SECOND_SENTENCE.test(after) && namesNothingElse(claim);
}

export function isSoleSubject(claim: Claim): boolean {
  const lead = sidesOf(claim).before.replace(/^\W*\|/, '');
  const isLabel = LABEL.test(lead) && lead.split(/\s+/).filter(hasLetter).length <= LABEL_WORDS;
  // In a wider table, the row is about its first cell, and the other cells still hold.
  const cells = claim.block.kind === 'row' ? claim.block.text.split('|').filter((cell) => cell.trim()) : [];
  return (!hasLetter(lead) || (isLabel && cells.length <= 2)) && saysNoMore(claim);
}
