// The look that new items take from the list that they join.
import type { Block, Document } from '../../markdown/document';
import { isLoose, isOutermostItem, usualBulletOf, usualMarkerOf } from '../../markdown/habits';
import { endOfItem, leadOf } from '../../markdown/placement';
import { WHAT_WORKS_HEADINGS } from '../../language/whatWorksHeadings';
import { distanceOf, headingWordsOf } from './headingWords';
import { isClosed } from './homes';
import type { ListStyle } from './items';
import type { Place } from './places';

const shapeOf = (lead: string): string => lead.replace(/\d+|\s+$/g, '').trimStart();

/** The items of the list that ends with `last`. */
function listUpTo(last: Block, listed: Block[], document: Document): Block[] {
  const list = listed.slice(0, listed.indexOf(last) + 1);
  const isBreak = (item: Block, next: Block | undefined): boolean =>
    next !== undefined &&
    (shapeOf(leadOf(item, document)) !== shapeOf(leadOf(next, document)) ||
      document.text.slice(endOfItem(item, document), document.lineStarts[next.line - 1]).trim() !== '');
  return list.slice(list.findLastIndex((item, at) => isBreak(item, list[at + 1])) + 1);
}

function leadingMarkOf({ task, text, range }: Block): string | undefined {
  return task?.mark.start === range.start ? text.slice(0, task.mark.end - range.start) : undefined;
}

const listsFinishedWork = ({ words }: Place): boolean =>
  isClosed(words) || WHAT_WORKS_HEADINGS.some((name) => distanceOf(words, headingWordsOf(name)) === 0);

/** A new item is open, unless its section is for what is finished. */
function markAmong(items: Block[], place: Place): string {
  const last = items.at(-1);
  const mark = last && leadingMarkOf(last);
  if (!last || !mark) return '';
  if (last.task?.state === 'done' && listsFinishedWork(place)) return `${mark} `;
  if (mark.startsWith('[')) return '[ ] ';
  const open = items.findLast((item) => item.task?.state === 'open' && leadingMarkOf(item));
  return open ? `${leadingMarkOf(open)} ` : '';
}

/** Undefined where the item does not start its line. */
export function styleAfter(
  last: Block,
  listed: Block[],
  place: Place,
  document: Document,
): ListStyle | undefined {
  const lead = leadOf(last, document);
  if (!/^[ \t]*(?:[-*+]|\d+[.)])[ \t]+$/.test(lead)) return undefined;
  const list = listUpTo(last, listed, document);
  // Some number every item 1, and leave the counting to the preview.
  const step = list.length > 1 && list.every((item) => leadOf(item, document) === lead) ? 0 : 1;
  return {
    lead: lead.replace(/\d+/, (number) => String(Number(number) + step).padStart(number.length, '0')),
    step,
    mark: markAmong(list, place),
    isLoose: isLoose(list, document),
  };
}

/** For a section with no list of its own: as the lists of its subsections are, or else those of the page. */
export function styleOfNewList(place: Place, document: Document): ListStyle {
  const isWithin = (block: Block | undefined): boolean =>
    block !== undefined && (block === place.heading || isWithin(block.parent));
  const below = document.blocks.filter((block) => isOutermostItem(block) && isWithin(block));
  const hasBoxes = below.length > 0 && below.every(({ text }) => /^\[.\] /.test(text));
  return {
    lead: usualMarkerOf(below, document) ?? usualBulletOf(document),
    mark: hasBoxes ? markAmong(below, place) : '',
  };
}
