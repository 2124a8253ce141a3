// The places of a page that take entries: its sections, and the labels that people write instead of a heading.
import type { Block, Document } from '../../markdown/document';
import { allSections, isBoldLine, plainText } from '../../markdown/outline';
import { endOfItem, placesInSightOf } from '../../markdown/placement';
import { headingWordsOf, type HeadingWords } from './headingWords';

const LABEL_LEVEL = 7;

/** A heading that Markdown does not take for one: with no plain space after its marks, or in HTML. */
const NEAR_HEADING = /^(?:[#＃]{2,6}|＃)\s*(.+)|^<h[1-6][^<>]*>(.*)<\/h[1-6]>\s*$/;
const BOLD_LABEL = /^(\*\*|__)[^*\r\n]+(?:[:：]\1|\1[:：]?)$/;

export interface Place {
  title: string;
  words: HeadingWords;
  heading: Block;
  /** A label ranks below every heading. */
  level: number;
  /** Where its own text ends, before any subsection. */
  end: number;
  /** The sections around it, without the page's title. */
  within: Place[];
}

export const isLabel = ({ level }: Place): boolean => level === LABEL_LEVEL;

function titleOf(block: Block, next: Block | undefined): string | undefined {
  if (block.kind === 'heading' || isBoldLine(block)) return block.text;
  if (block.kind === 'item') {
    const headsList = block.parent?.kind !== 'item' && next?.kind === 'item' && next.parent === block;
    return headsList && BOLD_LABEL.test(block.text) ? block.text : undefined;
  }
  const [, marked, tagged] = (block.kind !== 'code' && NEAR_HEADING.exec(block.text)) || [];
  return marked ?? tagged;
}

export function placesOf(document: Document): Place[] {
  const { text, blocks, lineStarts } = document;
  const levels = new Map(allSections(document.sections).map(({ line, level }) => [line, level]));
  const isInSight = placesInSightOf(document);
  const places: Place[] = [];
  let open: Place[] = [];
  for (const [at, heading] of blocks.entries()) {
    const title = titleOf(heading, blocks[at + 1]);
    if (title === undefined) continue;
    const level = levels.get(heading.line) ?? LABEL_LEVEL;
    const start = lineStarts[heading.line - 1] ?? 0;
    const isItem = heading.kind === 'item';
    // A label ends no section, and a list item ends nothing.
    if (!isItem)
      for (const place of open)
        if (level < LABEL_LEVEL || isLabel(place)) place.end = Math.min(place.end, start);
    const within = open.filter((place) => place.level < level);
    const plain = plainText(title);
    const place: Place = {
      title: plain,
      words: headingWordsOf(plain),
      heading,
      level,
      end: isItem ? endOfItem(heading, document) : text.length,
      within: within.filter((outer) => !outer.heading.isTitle),
    };
    if (!isItem) open = [...within, place];
    if (isInSight(heading)) places.push(place);
  }
  return places;
}
