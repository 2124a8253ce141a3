// Which sections of a core page may move to a topic.
import type { CorePage } from '../../bank/bank';
import { estimateTokens } from '../../base/tokens';
import { hasCue } from '../../language/cues';
import { findTopicWord } from '../../language/topicWords';
import { isBoldLine } from '../../markdown/outline';
import { topicIndexOf } from '../../markdown/signposts';
import { passagesOf } from '../../recall/context/passages';
import { placePassages, type Placed, type Topic } from '../../recall/context/topics';
import { linesFrom, type PageLayout, type Piece } from '../clean/pageLayout';
import { labelOf } from '../clean/wording';

/** A part of a page that moves whole, under copies of the headings above it. */
export interface Section {
  piece: Piece;
  tokens: number;
  /** 1 for what a task seldom needs at once, and less for what it often does. */
  ease: number;
}

const NEEDED_BY_EVERY_TASK: Topic[] = ['focus', 'next', 'constraints'];

const EASE: Partial<Record<Topic, number>> = {
  issues: 0.3,
  overview: 0.3,
  decisions: 0.5,
  status: 0.5,
  commands: 0.6,
  active: 0.7,
};

export const linesOf = ({ line, lastLine }: Piece): number[] => linesFrom(line, lastLine);

/** A page without headings has bold lines in their place. */
export const isHeaded = ({ kind, head }: Piece): boolean =>
  kind === 'section' || (kind === 'group' && !!head && isBoldLine(head));

/** The brief and the product context open with the project's purpose, under whatever heading. */
function purposeOf(placed: Placed[]): Placed[] {
  const written = placed.filter(({ passage: { file, lines, headingLines } }) => {
    const words = lines.slice(headingLines).join('');
    return ['brief', 'product'].includes(file.role) && /[^\s-]/.test(words);
  });
  const opening = written.find(({ passage }) => passage.headings.some(({ isTitle }) => !isTitle));
  const named = written.find(({ topic }) => topic === 'overview');
  return [named ?? opening].filter((each) => each !== undefined);
}

function boldLinesNeeded(piece: Piece): number[] {
  if (piece.kind === 'section' && !piece.head?.isTitle) return [];
  if (piece.kind !== 'group') return piece.children.flatMap(boldLinesNeeded);
  const label = labelOf(piece);
  const isNeeded =
    hasCue('nextHeading', label) ||
    findTopicWord('focus', label) >= 0 ||
    findTopicWord('constraints', label) >= 0;
  return isNeeded ? [piece.line] : [];
}

/** The rules that part a heading from its first subsection stay with it, as does the heading. */
function rulesUnderHeadings(piece: Piece): number[] {
  const rules = piece.children.filter(({ kind }) => kind === 'rule').map(({ line }) => line);
  return [...(piece.children.some(isHeaded) ? rules : []), ...piece.children.flatMap(rulesUnderHeadings)];
}

export interface PageSections {
  movable: Section[];
  /** The lines that keep the headings above them in the page. */
  kept: Set<number>;
}

/** A section that is over `largest`, or holds something that must stay, moves as its subsections. */
export function sectionsOf(
  page: CorePage,
  layout: PageLayout,
  pinned: Set<number>,
  largest: number,
): PageSections {
  const placed = placePassages(passagesOf(page));
  const needed = [...placed.filter(({ topic }) => NEEDED_BY_EVERY_TASK.includes(topic)), ...purposeOf(placed)];
  const fixed = new Set([
    ...pinned,
    ...needed.flatMap(({ passage }) => (passage.headings.at(-1)?.isTitle ? [] : passage.line)),
    ...boldLinesNeeded(layout.page),
    ...page.document.blocks.flatMap(({ isTitle, line }) => (isTitle ? line : [])),
    topicIndexOf(page.document)?.intro.line ?? 0,
  ]);
  const easeOf = ({ line }: Piece): number =>
    EASE[placed.findLast(({ passage }) => passage.line <= line)?.topic ?? 'reference'] ?? 1;
  const partsOf = (piece: Piece): Piece[] =>
    piece.children.filter(
      (child) => child.kind === 'section' || (isHeaded(child) && (!piece.head || piece.head.isTitle)),
    );
  const movableIn = (piece: Piece): Section[] => {
    const tokens = estimateTokens(layout.lines.slice(piece.line, piece.lastLine + 1).join(''));
    const isTooLarge = tokens > largest && partsOf(piece).length > 1;
    if (isTooLarge || linesOf(piece).some((line) => fixed.has(line))) return partsOf(piece).flatMap(movableIn);
    return [{ piece, tokens, ease: easeOf(piece) }];
  };
  return {
    movable: partsOf(layout.page).flatMap(movableIn),
    kept: new Set([...fixed, ...rulesUnderHeadings(layout.page)]),
  };
}
