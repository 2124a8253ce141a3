import type { Bank } from '../../bank/bank';
import { headingPathOf } from '../context/passages';
import { addressOf } from '../show/address';
import { Catalogue, type Section } from './catalogue';
import { matchingLineOf } from './matchingLine';
import { Ranking, type Match } from './ranking';
import type { Checked } from './standing';
import { queryOf, type Word } from './terms';

export interface Hit {
  file: string;
  /** Where the match is, from 1. */
  line: number;
  /** What `mb show` takes to print the section. */
  address: string;
  /** Outermost first. */
  headings: string[];
  /** The matching line, masked and cut to a readable length. For a heading, the line under it. */
  text: string;
  archived: boolean;
  /** It holds only some of the words. */
  partial: boolean;
}

/** Keep one while the user types: a search reads no file. */
export class SectionIndex {
  private readonly catalogue: Catalogue;

  constructor(
    banks: Bank[],
    private readonly checked?: Checked,
  ) {
    this.catalogue = new Catalogue(banks);
  }

  /** The best first. Bare words narrow a search to the sections that hold them all, if any does; the archive's then come last. */
  search(text: string, limit = Infinity): Hit[] {
    const query = queryOf(text);
    const ranking = new Ranking(this.catalogue, query, this.checked);
    const best = new Map<Section, Match>();
    // A word of like meaning helps a section to rank, and is no reason to list it.
    for (const match of ranking.matches)
      if (match.held.size > 0 && !best.has(match.section)) best.set(match.section, match);
    const holds = (section: Section, { whole = '', parts }: Word): boolean =>
      ranking.holds(section, whole) ||
      (parts.length > 0 && parts.every((part) => ranking.holds(section, part)));
    const isWhole = ({ section }: Match): boolean => query.words.every((word) => holds(section, word));
    const whole = (query.isSentence ? [] : [...best.values()].filter(isWhole)).sort(
      (a, b) => Number(a.section.archived) - Number(b.section.archived),
    );
    return (whole.length > 0 ? whole : [...best.values()]).slice(0, limit).map((match) => {
      const { passage, archived } = match.section;
      return {
        file: passage.file.path,
        address: addressOf(passage.file, passage.headings.at(-1)?.line ?? passage.line),
        headings: headingPathOf(passage),
        ...matchingLineOf(match, ranking.words, ranking.tagged.has(match.section)),
        archived,
        partial: !isWhole(match),
      };
    });
  }
}
