// Which section of which page an entry goes to.
import type { BankFile, Role } from '../../bank/bank';
import { wholePageOf } from '../../bank/topics';
import { findCue, hasCue, withoutNextJs } from '../../language/cues';
import { findTopicWord } from '../../language/topicWords';
import { signpostsOf } from '../../markdown/signposts';
import { distanceOf, headingWordsOf, type HeadingWords } from './headingWords';
import { isLabel, placesOf, type Place } from './places';

export const ENTRY_KINDS = ['decision', 'learning', 'next-step', 'known-issue'] as const;

export type BankEntryKind = (typeof ENTRY_KINDS)[number];

interface Home {
  /** The pages, best first. */
  roles: Role[];
  /** Pages that count only when one of their main sections is for this kind. */
  elsewhere: Role[];
  isHeading: (words: string) => boolean;
}

export const HOMES: Record<BankEntryKind, Home> = {
  decision: {
    roles: ['patterns', 'active'],
    elsewhere: ['tech'],
    isHeading: (words) => /decisi|decisõ|décision|決定|决策|決策|решени/.test(words),
  },
  learning: {
    roles: ['active', 'patterns'],
    elsewhere: ['progress', 'tech'],
    isHeading: (words) =>
      /(?<!machine |deep )learn|lesson|insight|takeaway|aprend|apprenti|学び|学習|知見|经验|教训|洞察|урок|вывод/.test(
        words,
      ),
  },
  'next-step': {
    roles: ['active', 'progress'],
    elsewhere: [],
    isHeading: (words) => hasCue('nextHeading', withoutNextJs(words)),
  },
  'known-issue': {
    roles: ['progress', 'active'],
    elsewhere: [],
    isHeading: (words) => findTopicWord('issues', words) >= 0,
  },
};

/** Words of the past that do not close a section: "Recent decisions" still takes the next one. */
const STILL_OPEN =
  /recent\w*|récent\S*|recient\w*|недавн\S*|последн\S*|最近|直近|近期|(?<=decision) log|before/g;

/** "Fixed issues" and "Next steps (done)" are closed, but not "Known issues (2 fixed)". */
export function isClosed({ name, remarks }: HeadingWords): boolean {
  const pastIn = (words: string): string | undefined =>
    findCue('pastHeading', words.replace(STILL_OPEN, ''))?.[0];
  return pastIn(name) !== undefined || remarks.some((remark) => pastIn(remark) === remark);
}

export interface Destination {
  page: BankFile;
  place: Place;
}

/** Undefined for a place that will not do. Otherwise lower numbers are better, and the earlier ones count most. */
type Ranking = (place: Place, page: BankFile) => number[] | undefined;

/** A topic's title only repeats the headings below it. */
const placesIn = ({ document }: BankFile): Place[] =>
  document ? placesOf(document).filter(({ heading }) => !signpostsOf(document).has(heading)) : [];

/** A topic ranks with the page that it is a part of. */
const turnOf = (page: BankFile, pages: BankFile[]): number =>
  pages.findIndex((other) => wholePageOf(other) === wholePageOf(page));

function best(pages: BankFile[], rankOf: Ranking): Destination | undefined {
  const ranked = pages.flatMap((page) =>
    placesIn(page).flatMap((place) => {
      const rank = rankOf(place, page);
      return rank ? [{ page, place, rank }] : [];
    }),
  );
  const compare = (a: number[], b: number[]): number =>
    a.map((value, at) => value - (b[at] ?? 0)).find((difference) => difference !== 0) ?? 0;
  return ranked.sort((a, b) => compare(a.rank, b.rank))[0];
}

const liesInClosed = ({ within }: Place): boolean => within.some(({ words }) => isClosed(words));

/** The section of that name, however it is decorated. The pages come best first. */
export function sectionNamed(pages: BankFile[], name: string): Destination | undefined {
  const wanted = headingWordsOf(name);
  return best(pages, (place, page) => {
    const distance = place.title === name ? 0 : distanceOf(place.words, wanted);
    if (distance === undefined || (isClosed(place.words) && !isClosed(wanted))) return undefined;
    const flaws = [place.heading.isTitle, isLabel(place), liesInClosed(place)].map((flaw) => Number(!!flaw));
    return [...flaws, turnOf(page, pages), distance, place.level];
  });
}

/** The section in which the bank keeps this kind. `usual` is what a new one would be called. */
export function sectionFor(pages: BankFile[], kind: BankEntryKind, usual: string): Destination | undefined {
  const { roles, isHeading } = HOMES[kind];
  const wanted = headingWordsOf(usual);
  const hasChoice = new Set(pages.map(wholePageOf)).size > 1;
  return best(pages, (place, page) => {
    const { words, heading, within, level } = place;
    if (isClosed(words) || liesInClosed(place)) return undefined;
    const isUsual = distanceOf(words, wanted) !== undefined;
    // A page's first heading names the page, unless it is one of several of its level.
    const namesPage = heading.isTitle && page.document?.sections.length === 1;
    const isAside = isLabel(place) || (hasChoice && !roles.includes(page.role));
    if (!isUsual && (!isHeading(words.whole) || namesPage || (isAside && within.length > 0)))
      return undefined;
    return [Number(isAside), turnOf(page, pages), level, Number(!isUsual), Number(!isHeading(words.name))];
  });
}
