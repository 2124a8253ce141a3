import { rankOf } from '../../bank/layouts';
import { indexBy } from '../../base/grouping';
import { message } from '../../base/message';
import { remembering } from '../../base/remembering';
import { estimateTokens } from '../../base/tokens';
import type { Page } from '../../claims/claim';
import type { Block } from '../../markdown/document';
import type { Place, Problem, Rule } from '../rule';

/** A shorter passage, such as a few commands or a summary line, costs less to repeat than to look up. */
const LEAST_TOKENS = 60;

interface Unit {
  page: Page;
  block: Block;
  /** The same for blocks that differ only in case, emphasis or wrapping. */
  wording: string;
}

/** `length` units from `copy` on say what those from `original` on do. */
interface Repeat {
  original: number;
  copy: number;
  length: number;
}

const withPlainSpaces = (text: string): string => text.replace(/\s{2,}|[^\S ]/g, ' ').trim();
const wordingOfProse = remembering((text) => withPlainSpaces(text.toLowerCase().replace(/[*`]/g, '')));

/** Headings are left out, so that several repeated sections make one passage. */
function unitsOf(page: Page): Unit[] {
  return page.document.blocks
    .filter(({ kind }) => kind !== 'heading' && kind !== 'html')
    .map((block) => ({
      page,
      block,
      wording: (block.kind === 'code' ? withPlainSpaces : wordingOfProse)(block.text),
    }));
}

/** Where the key was first seen, which may be here. */
function firstOf<Key>(seen: Map<Key, number>, key: Key, here: number): number {
  if (!seen.has(key)) seen.set(key, here);
  return seen.get(key) ?? here;
}

/** Each unit is compared once, with the first place that opens with the same two units, or else the same one. */
function repeatsIn(units: Unit[]): Repeat[] {
  const firstOfWording = new Map<string, number>();
  const firstAlike = units.map(({ wording }, at) => firstOf(firstOfWording, wording, at));
  const firstOfPair = new Map<number, number>();
  const firstAlikeWithNext = firstAlike.map((own, at) =>
    firstOf(firstOfPair, own * (units.length + 1) + (firstAlike[at + 1] ?? units.length), at),
  );
  const repeats: Repeat[] = [];
  for (let copy = 0; copy < units.length;) {
    const withNext = firstAlikeWithNext[copy] ?? copy;
    const original = withNext < copy ? withNext : (firstAlike[copy] ?? copy);
    const continues = (step: number): boolean =>
      original + step < copy &&
      units[original + step]?.wording === units[copy + step]?.wording &&
      units[original + step]?.page === units[original]?.page &&
      units[copy + step]?.page === units[copy]?.page;
    let length = 0;
    while (continues(length)) length += 1;
    if (length > 0) repeats.push({ original, copy, length });
    copy += Math.max(length, 1);
  }
  return repeats;
}

function placeOf(passage: Unit[]): Place[] {
  const [first, last] = [passage[0], passage.at(-1)];
  return first && last
    ? [{ file: first.page, range: { start: first.block.range.start, end: last.block.range.end } }]
    : [];
}

/** Bars, rules and the lines of a diagram take many tokens and say nothing. */
function isSubstantial(passage: Unit[]): boolean {
  if (passage.reduce((sum, { wording }) => sum + wording.length + 1, 0) <= LEAST_TOKENS) return false;
  const words = passage.map(({ wording }) => wording.replace(/[^\p{L}\p{N}]+/gu, ' ')).join(' ');
  return words.length >= LEAST_TOKENS && estimateTokens(words) >= LEAST_TOKENS;
}

export const duplicateContent: Rule = {
  name: 'duplicate-content',
  check({ pages }) {
    const units = pages
      .filter(({ role }) => role !== 'record')
      .sort((a, b) => rankOf(a.role) - rankOf(b.role))
      .flatMap(unitsOf);
    const passages = indexBy(repeatsIn(units), ({ original, length }) => `${original} ${length}`);
    return [...passages.values()].flatMap((repeats): Problem[] => {
      const { original = 0, length = 0 } = repeats[0] ?? {};
      const passage = units.slice(original, original + length);
      const [source] = passage;
      if (!source || !isSubstantial(passage)) return [];
      const [first, ...others] = repeats.flatMap(({ copy }) => placeOf(units.slice(copy, copy + length)));
      if (!first) return [];
      const tokens = estimateTokens(passage.map(({ block }) => block.text).join('\n')) * repeats.length;
      return [
        {
          ...first,
          level: 'info',
          message: message(
            'This repeats {0}, line {1}, at a cost of about {2} tokens.',
            source.page.path,
            source.block.line,
            tokens,
          ),
          related: [...placeOf(passage), ...others],
        },
      ];
    });
  },
};
