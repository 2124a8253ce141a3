// Which sections of a core page may move to a topic.
import type { CorePage } from '../../bank/bank';
import { isCoreRole } from '../../bank/layouts';
import { describesCode } from '../../bank/roles';
import { estimateTokens } from '../../base/tokens';
import { hasCue, withoutNextJs } from '../../language/cues';
import { findTopicWord } from '../../language/topicWords';
import { isBoldLine } from '../../markdown/outline';
import { topicIndexOf } from '../../markdown/signposts';
import { passagesOf } from '../../recall/context/passages';
import { placePassages, type Placed, type Topic } from '../../recall/context/topics';
import { linesFrom, type PageLayout, type Piece } from '../clean/pageLayout';
import { isLive, isMarkedDone, labelOf } from '../clean/wording';
import { isFarOff } from './subjects';

/** A part of a page that moves whole, under copies of the headings above it. */
export interface Section {
  piece: Piece;
  tokens: number;
  /** 1 for what a task seldom needs at once, and less for what it often does. */
  ease: number;
  /** It is no longer what the heading above it says, as finished work under the focus is, so that cannot name it. */
  standsAlone?: boolean;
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

const BOLD_LABEL = /^\*\*([^*\r\n]{2,80}?)(?:[:：]\*\*|\*\*[:：])/;

const linesOf = ({ line, lastLine }: Piece): number[] => linesFrom(line, lastLine);

/** A page without headings has bold lines in their place, or list items that open with a bold label. */
const isHeaded = ({ kind, head }: Piece): boolean =>
  kind === 'section' ||
  (kind === 'group' && !!head && isBoldLine(head)) ||
  (kind === 'item' && BOLD_LABEL.test(head?.text ?? ''));

/** Its heading as written, or the label that stands for one. */
export const headingOf = ({ kind, head }: Piece): string =>
  (kind === 'item' ? BOLD_LABEL.exec(head?.text ?? '')?.[1] : head?.text) ?? '';

/** The part of the page's top level that holds a piece. */
export const outermostOf = (piece: Piece): Piece =>
  piece.parent?.head && !piece.parent.head.isTitle ? outermostOf(piece.parent) : piece;

/** Agents paste a page's new version above its old one, title and all. That heading names no topic. */
const repeatsTitle = ({ head, parent }: Piece): boolean =>
  !!head && !!parent?.children.some((other) => other.head?.isTitle && other.head.text === head.text);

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

/** Only outside any section does a bold line or label head a part of its own. */
const partsOf = ({ head, children }: Piece): Piece[] =>
  children.filter((child) => child.kind === 'section' || (isHeaded(child) && (!head || head.isTitle)));

/** The page's sections, and those under its title. */
export const outermostIn = (piece: Piece): Piece[] =>
  partsOf(piece).flatMap((part) => (part.head?.isTitle ? outermostIn(part) : part));

function labelsNeeded({ role }: CorePage, { page }: PageLayout): number[] {
  const labelled = outermostIn(page).filter(({ kind }) => kind !== 'section');
  const isNeeded = (label: string): boolean =>
    hasCue('nextHeading', withoutNextJs(label)) ||
    findTopicWord('focus', label) >= 0 ||
    findTopicWord('constraints', label) >= 0;
  // The first says what the project is for, or where it stands.
  return labelled.flatMap((piece, at) =>
    isNeeded(headingOf(piece)) || (at === 0 && isCoreRole(role) && !describesCode(role)) ? piece.line : [],
  );
}

/** Finished work piles up under the focus and the next steps, and so do wishes for some day. The first part of a focus stays. */
function isOverOrFarOff(piece: Piece, topic: Topic): boolean {
  const { head, parent } = piece;
  if (!head || !parent || outermostOf(piece) === piece || topic === 'constraints') return false;
  const isFirst = topic === 'focus' && parent.children.find(({ kind }) => kind === 'section') === piece;
  const label = labelOf(piece);
  const isOwn = isMarkedDone(piece) ? !isLive(head) : isFarOff(label) && !hasCue('nextHeading', label);
  return (isOwn && !isFirst) || isOverOrFarOff(parent, topic);
}

const rulesAbove = ({ parent }: Piece): number[] =>
  parent
    ? [...parent.children.flatMap(({ kind, line }) => (kind === 'rule' ? line : [])), ...rulesAbove(parent)]
    : [];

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
  // The journal's constraints bind like those of any page on how the project is built.
  const placed = placePassages(passagesOf(page.core ? page : { ...page, core: true, role: 'patterns' }));
  const isNeeded = ({ passage, topic }: Placed): boolean =>
    NEEDED_BY_EVERY_TASK.includes(topic) &&
    !isOverOrFarOff(layout.owners[passage.line] ?? layout.page, topic);
  const needed = [...placed.filter(isNeeded), ...purposeOf(placed)];
  const fixed = new Set([
    ...pinned,
    ...needed.flatMap(({ passage }) => (passage.headings.at(-1)?.isTitle ? [] : passage.line)),
    ...labelsNeeded(page, layout),
    ...page.document.blocks.flatMap(({ isTitle, line }) => (isTitle ? line : [])),
    topicIndexOf(page.document)?.intro.line ?? 0,
  ]);
  const topicOf = ({ line }: Piece): Topic =>
    placed.findLast(({ passage }) => passage.line <= line)?.topic ?? 'reference';
  const movableIn = (piece: Piece): Section[] => {
    const tokens = estimateTokens(layout.lines.slice(piece.line, piece.lastLine + 1).join(''));
    const isTooLarge = tokens > largest && partsOf(piece).length > 1;
    if (isTooLarge || repeatsTitle(piece) || linesOf(piece).some((line) => fixed.has(line)))
      return partsOf(piece).flatMap(movableIn);
    const outermost = outermostOf(piece);
    const standsAlone = repeatsTitle(outermost) || NEEDED_BY_EVERY_TASK.includes(topicOf(outermost));
    return [{ piece, tokens, ease: EASE[topicOf(piece)] ?? 1, standsAlone }];
  };
  const movable = outermostIn(layout.page).flatMap(movableIn);
  // A rule between a heading and its subsections belongs to none of them, so it stays, with that heading.
  const rules = movable.flatMap(({ piece }) => rulesAbove(piece));
  return { movable, kept: new Set([...fixed, ...rules]) };
}
