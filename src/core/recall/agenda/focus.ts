// The current focus. It comes from one section, and nothing is better than a section about something else.
import type { BankFile } from '../../bank/bank';
import { findCue, hasCue, withoutNextJs } from '../../language/cues';
import { findTopicWord, type TopicWord } from '../../language/topicWords';
import { WHAT_WORKS_HEADINGS } from '../../language/whatWorksHeadings';
import type { Block } from '../../markdown/document';
import { isBoldLine } from '../../markdown/outline';
import type { Ranked } from '../context/ranking';
import { findLabelled, isOuter, itemOf, statingFrom, textOf, type WorkItem } from './item';

const OTHER_TOPICS: TopicWord[] = ['decisions', 'issues', 'constraints'];
const JOINER = /[&,/、・と和与與]|\s(?:and|et|e|y|и)\s/i;
const LONGEST_LABEL = 50;

const nameOf = (heading: string): string => heading.split(/[:：]/)[0] ?? '';
const statedIn = (heading: string): string | undefined => /[:：]\s*(\S.*)/.exec(heading)?.[1];

/** "Decisions in progress" and "What works now" are not the focus. "Focus and decisions" is. */
function namesFocus(heading: string): boolean {
  const name = nameOf(heading);
  const focus = findTopicWord('focus', name);
  if (focus < 0 || findCue('pastHeading', name.slice(0, focus))) return false;
  if (WHAT_WORKS_HEADINGS.some((works) => works.toLowerCase() === name.replace(/^\P{L}+/u, '').toLowerCase()))
    return false;
  return OTHER_TOPICS.map((topic) => findTopicWord(topic, name)).every((other) => {
    const between = name.slice(Math.min(focus, other), Math.max(focus, other));
    return other < 0 || JOINER.test(between);
  });
}

function isAboutOther(heading: string): boolean {
  const name = nameOf(heading);
  return (
    [...OTHER_TOPICS, 'status' as const].some((topic) => findTopicWord(topic, name) >= 0) ||
    hasCue('nextHeading', withoutNextJs(name)) ||
    hasCue('pastHeading', name)
  );
}

/** "**Problem:**" starts a part of its own. "We are now working on:" does not. */
function isLabel(block: Block): boolean {
  const isLeadIn = block.kind === 'paragraph' && /[:：][*_\s]*$/.test(block.text);
  const isShort = textOf(block).length <= LONGEST_LABEL && !/[:：]/.test(textOf(block));
  return (isBoldLine(block) || (isLeadIn && isShort)) && findTopicWord('focus', block.text) < 0;
}

const isDone = ({ kind, task }: Block): boolean => kind === 'item' && task?.state === 'done';

const rowsOf = (file: BankFile, blocks: Block[]): WorkItem[] =>
  blocks.map((block) => itemOf(file, block, block.kind === 'item' && block.task !== undefined));

/** Up to the first label that starts another part. What is ticked is over, and shows only beside what is open. */
function ownItems(file: BankFile, heading: Block): WorkItem[] {
  const stating = statingFrom(file, heading.line).filter(isOuter);
  const end = stating.findIndex((block, at) => isLabel(block) && (at > 0 || isAboutOther(textOf(block))));
  const own = stating.slice(0, end < 0 ? undefined : end);
  const hasOpen = own.some((block) => block.kind === 'item' && !isDone(block));
  return rowsOf(file, hasOpen ? own : own.filter((block) => !isDone(block)));
}

function itemsUnder(file: BankFile, heading: Block): WorkItem[] {
  const titled = (text: string | undefined, { line }: Block): WorkItem[] =>
    text ? [{ file: file.path, line, text }] : [];
  const parts =
    file.document?.blocks.filter(({ kind, parent }) => kind === 'heading' && parent === heading) ?? [];
  const items = [
    // "Current focus: checkout" says it in the heading.
    ...titled(statedIn(textOf(heading)), heading),
    ...ownItems(file, heading),
    ...parts.filter((part) => namesFocus(textOf(part))).flatMap((part) => itemsUnder(file, part)),
  ];
  const [first] = parts;
  if (items.length > 0 || !first || isAboutOther(textOf(first))) return items;
  // A section with no text of its own names the work in its first subheading.
  const stating = statingFrom(file, first.line).filter(isOuter);
  if (stating.length > 0 && stating.every(isDone)) return [];
  return [...titled(textOf(first), first), ...ownItems(file, first)];
}

export interface Focus {
  items: WorkItem[];
  heading?: Block;
}

function labelledFocus(file: BankFile): Focus | undefined {
  const { label, stated, below = [] } = findLabelled(file, namesFocus) ?? {};
  if (!label) return undefined;
  return { items: stated ? [{ file: file.path, line: label.line, text: stated }] : rowsOf(file, below) };
}

function headedFocus(file: BankFile, ranked: Ranked[]): Focus | undefined {
  const lines = ranked
    .filter(({ topic, passage }) => topic === 'focus' && passage.file === file)
    .flatMap(({ passage: { headings } }) => {
      const named = headings.filter(({ text }) => namesFocus(text));
      const outermost =
        named.find(({ isTitle }) => !isTitle) ?? (headings.length === 1 ? named[0] : undefined);
      return outermost?.line ?? [];
    });
  const sections = [...new Set(lines)].flatMap((line) => {
    const heading = file.document?.blocks.find((block) => block.kind === 'heading' && block.line === line);
    return heading ? [{ items: itemsUnder(file, heading), heading }] : [];
  });
  return sections.find(({ items }) => items.length > 0) ?? sections[0];
}

/** From the first of the pages that has one. */
export function focusOf(pages: BankFile[], ranked: Ranked[]): Focus {
  for (const page of pages) {
    const focus = headedFocus(page, ranked) ?? (page.role === 'active' ? labelledFocus(page) : undefined);
    if (focus) return focus;
  }
  return { items: [] };
}
