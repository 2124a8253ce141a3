import { parseDate } from '../../base/dates';
import type { TextEdit } from '../../base/edits';
import { lineEndingOf } from '../../base/range';
import { hasCue } from '../../language/cues';
import type { Block, Document, Section } from '../../markdown/document';
import { insertion } from '../../markdown/insertion';
import { allSections } from '../../markdown/outline';
import {
  endOfBlock,
  endOfItem,
  firstInSight,
  leadOf,
  newSectionEdit,
  placesInSightOf,
} from '../../markdown/placement';
import { headingWordsOf } from '../addEntry/headingWords';

export interface LogEntry {
  date: string;
  sentence: string;
  /** Ends each added line, so that none of them counts as a review. */
  mark: string;
}

function findLog(document: Document): Section | undefined {
  const open = allSections(document.sections).filter(placesInSightOf(document));
  const logs = open.filter(({ title }) => {
    const { whole } = headingWordsOf(title);
    return hasCue('recentHeading', whole) && !hasCue('plannedHeading', whole);
  });
  // "Recent changes (March 2025)" is one entry of a log, so it is the last choice.
  return logs.find(({ title }) => !/20\d\d/.test(title)) ?? logs[0];
}

function isOldestFirst(texts: string[]): boolean {
  const dates = texts.flatMap((text) => parseDate(text.slice(0, 80)) ?? []);
  return (dates[0] ?? '') < (dates.at(-1) ?? '');
}

/** The bullet, number, tick and date style of an entry that is there. */
function itemLike(model: Block | undefined, document: Document, entry: LogEntry, follows: boolean): string {
  if (!model) return `- ${entry.date}: ${entry.sentence} ${entry.mark}`;
  const lead = leadOf(model, document);
  const bullet = follows ? lead.replace(/\d+/, (number) => String(Number(number) + 1)) : lead;
  const tick = /^(?:\[[xX]\]|✅) /.exec(model.text)?.[0] ?? '';
  const date = model.text.startsWith('**', tick.length) ? `**${entry.date}**` : entry.date;
  return `${bullet}${tick}${date}: ${entry.sentence} ${entry.mark}`;
}

/** Undefined for a log that has no entry yet. */
function editInOrder(document: Document, log: Section, entry: LogEntry): TextEdit | undefined {
  const { text, blocks, lineStarts } = document;
  const [firstChild] = log.children;
  const ownEnd = firstChild?.range.start ?? log.range.end;
  const items = blocks
    .filter(({ range }) => range.start >= log.range.start && range.start < ownEnd)
    .filter(({ kind, parent }) => kind === 'item' && parent?.kind !== 'item')
    .filter(placesInSightOf(document));
  const [first, last] = [items[0], items.at(-1)];
  if (last && isOldestFirst(items.map((item) => item.text)))
    return insertion(document, endOfItem(last, document), [itemLike(last, document, entry, true)], true);
  if (first) {
    const start = lineStarts[first.line - 1] ?? 0;
    return { start, end: start, text: itemLike(first, document, entry, false) + lineEndingOf(text) };
  }
  if (!firstChild) return undefined;
  const rows = [
    `${'#'.repeat(firstChild.level)} ${entry.date} ${entry.mark}`,
    '',
    `- ${entry.sentence} ${entry.mark}`,
  ];
  return insertion(
    document,
    isOldestFirst(log.children.map(({ title }) => title)) ? log.range.end : ownEnd,
    rows,
  );
}

/**
 * Adds to the page's log of recent changes, in its order and style, or right below its heading where the entry would
 * not show there. Given `newHeading`, it starts a log if the page has none.
 */
export function logEntryEdit(document: Document, entry: LogEntry, newHeading?: string): TextEdit | undefined {
  const log = findLog(document);
  const rows = [itemLike(undefined, document, entry, false)];
  const heading = document.blocks.find(({ line }) => line === log?.line);
  if (!log || !heading)
    return newHeading ? newSectionEdit(document, `${newHeading} ${entry.mark}`, rows) : undefined;
  const edits = [editInOrder(document, log, entry), insertion(document, endOfBlock(heading, document), rows)];
  return firstInSight(
    document,
    edits.filter((edit) => edit !== undefined),
  );
}
