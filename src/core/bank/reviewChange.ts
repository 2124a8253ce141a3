import { countWords, wordsIn } from '../base/words';
import { fenceAfter } from '../markdown/fences';
import { headerEndOf } from '../markdown/frontMatter';
import { blockStart, markerPattern, OUR_LINE, SIGNPOST } from '../markdown/markers';

/** So many new words make a review, wherever they stand. */
const ENOUGH_WORDS = 3;
/** A shorter word is one letter away from too many others. */
const SHORTEST_MISSPELT = 4;
const LONGEST_MISSPELT = 30;

const MARGIN = /^(?:[\s>]|[-*+] |\d+[.)] )*/;
const TREE_BRANCH = /[├└]|[|`+]-- /;
/** List marks, checkboxes, comments, and what stands in for a secret. */
const NO_WORDS = /^[\s>]*\d+[.)]\s|\[[ xX~/-]\](?!\()|<!--[^<>]*-->|\bREDACTED\b/g;
/** What a quick fix may exchange: code, a link, or a path, version, date or script name. */
const NAME =
  /`[^`]*`|\[[^\s[\]]*\]\([^\s()]*\)|\]\([^\s()]*\)|(?<![\w@.:\\/-])[\w@.:-]*?(?:[\\/\d]|[._:]\w)[\w@.:\\/-]*/g;

interface Line {
  text: string;
  isCode: boolean;
}

interface Content {
  words: string[];
  names: number;
}

function linesOf(page: string): Line[] {
  let fence = '';
  return page
    .slice(headerEndOf({ text: page }))
    .replace(SIGNPOST, '')
    .split(/[\r\n]+/)
    .flatMap((line) => {
      const open = fence;
      fence = fenceAfter(open, line.replace(MARGIN, ''));
      const text = line.trim();
      return fence !== open || text === '' || OUR_LINE.test(text) ? [] : [{ text, isCode: fence !== '' }];
    });
}

function without(lines: Line[], others: Line[]): Line[] {
  const known = new Set(others.map(({ text }) => text));
  return lines.filter(({ text }) => !known.has(text));
}

const visible = (text: string): string => text.replace(/\p{Default_Ignorable_Code_Point}/gu, '');

/** A line of code or of a tree counts as one name. */
function contentOf({ text, isCode }: Line): Content {
  if (isCode || TREE_BRANCH.test(text)) return { words: [], names: 1 };
  const parts = visible(text).replace(NO_WORDS, ' ').split(NAME);
  return { words: wordsIn(parts.join(' ')), names: parts.length - 1 };
}

/** Two words that share one of these differ by a slip of one letter. */
function spellingsOf(word: string): string[] {
  if (word.length < SHORTEST_MISSPELT || word.length > LONGEST_MISSPELT) return [word];
  return [word, ...Array.from(word, (_, at) => word.slice(0, at) + word.slice(at + 1))];
}

function saysSomethingNew(before: string, after: string, source: string): boolean {
  const [old, now] = [[...linesOf(before), ...linesOf(source)], linesOf(after)];
  const added = without(now, old).map(contentOf);
  if (added.length === 0) return false;
  const gone = without(old, now);
  const said = new Set(wordsIn(visible(gone.map(({ text }) => text).join(' '))));
  const spellings = new Set([...said].flatMap(spellingsOf));
  const fresh = new Set<string>();
  for (const { words, names } of added) {
    const own = words.filter((word) => !spellingsOf(word).some((spelling) => spellings.has(spelling)));
    if (own.length > 0 && 2 * countWords(own) >= countWords(words) + names) return true;
    for (const word of own) fresh.add(word);
  }
  // A name that takes the place of another, or of a word, adds nothing.
  const removed = gone.map(contentOf);
  const growth = (size: (content: Content) => number): number =>
    added.reduce((sum, each) => sum + size(each), 0) - removed.reduce((sum, each) => sum + size(each), 0);
  const names = Math.min(
    growth(({ names }) => names),
    growth(({ names, words }) => names + words.length),
  );
  return countWords([...fresh]) + Math.max(0, names) >= ENOUGH_WORDS;
}

const reviewDate = (text: string): string | undefined =>
  /^last-reviewed:[ \t]*["']?([^\s"'#][^"'#\r\n]*)/m.exec(text.slice(0, headerEndOf({ text })))?.[1]?.trim();

function isMarkedReviewed(before: string, after: string): boolean {
  const marks = after.match(markerPattern('reviewed')) ?? [];
  const [old, now] = [reviewDate(before), reviewDate(after)];
  return marks.some((mark) => !before.includes(mark)) || (!!old && !!now && old !== now);
}

/**
 * Whether a change shows that somebody read the file: they marked it so, or wrote something new in it. No fix, tick,
 * summary, archiving, split or migration of ours does. It is judged from the texts alone, so it survives a squash or
 * rebase. For a topic, `source` is what its core page held before, since what moves from there is not new.
 */
export function isReview(before: string, after: string, source = ''): boolean {
  if (before === after) return false;
  const becameIndex = blockStart('machine').test(after) && !blockStart('machine').test(before);
  return isMarkedReviewed(before, after) || (!becameIndex && saysSomethingNew(before, after, source));
}
