// A page as the flat list of entries that a merge keeps whole.
import { findDate } from '../base/dates';
import { positionAt } from '../base/range';
import { rememberingFor } from '../base/remembering';
import { wordsIn } from '../base/words';
import type { Block, Document } from '../markdown/document';
import { headerEndOf } from '../markdown/frontMatter';
import { FENCED_OFF, markerPattern } from '../markdown/markers';
import { isBoldLine } from '../markdown/outline';
import { parseDocument } from '../markdown/parse';
import { topicIndexOf } from '../markdown/signposts';

/** A heading, a list item's own text, a table row, a statement in a paragraph, a block of code or a front matter field. */
export interface Entry {
  kind: 'heading' | 'item' | 'row' | 'prose' | 'verbatim' | 'field';
  /** Whole lines. */
  text: string;
  /** The blank lines and rules above it. */
  lead: string;
  /** The text without trailing spaces, and without a number that only counts. */
  wording: string;
  /** What it is found by in another version: its wording, or what a signpost leads to. */
  key: string;
  /** Without its date, which would make all entries of one day alike. */
  words: string[];
  /** An entry stands under the nearest one above that `holds` and has a lower rank. */
  rank: number;
  holds: boolean;
  /** Its list is numbered 1, 2, 3. */
  isCounted?: boolean;
  /** Our own way to the archive or the topics. */
  signpost?: 'pointer' | 'index' | 'topic';
  parent?: Entry;
  previous?: Entry;
  next?: Entry;
}

export interface Version {
  entries: Entry[];
  /** The blank lines and rules at the end. */
  tail: string;
}

/** Below the six levels of headings. What is listed goes deeper by its indentation. */
const RANK = { boldLine: 7, paragraph: 8, code: 9, listed: 10 };

export const NUMBER = /^(\s*)(\d+)(?=[.)]\s)/;
const SPACING = /^\s*$|^ {0,3}([-*_])(?:[ \t]*\1){2,}\s*$/;
const ENDS_STATEMENT = /(?:[.!?。！？]\s*| {2}|\\|<br ?\/?>)\r?\n$/;
const OPENS_STATEMENT = /^[\s>]*(?:\*\*|__|\p{Extended_Pictographic}|\[?20\d\d\D|[^\s:]+(?: \S+)?[:：]\s)/u;

export const linesOf = (text: string): string[] => text.match(/[^\n]*\n|[^\n]+/g) ?? [];

/** With the time of day, so that it sorts. */
export const dateOf = rememberingFor(({ text }: Entry): string | undefined => {
  const found = findDate(text.split('\n', 1)[0] ?? '');
  const [, hour = '', minute = ''] = /^\D{1,3}(\d\d?):(\d\d)/.exec(text.slice(found?.end)) ?? [];
  return found && `${found.date} ${hour.padStart(2, '0')}${minute}`;
});

function withoutDate(text: string): string {
  const found = findDate(text);
  return found ? text.slice(0, found.start) + text.slice(found.end) : text;
}

type Shape = Pick<Entry, 'kind' | 'rank' | 'holds'>;

function shapeOf(block: Block | undefined, text: string, isArchive: boolean): Shape {
  const indent = /^[ \t>]*/.exec(text)?.[0].replaceAll('\t', '    ').length ?? 0;
  const listed = RANK.listed + indent;
  if (block?.kind === 'heading') {
    const rank = /^[\s>]*(#+)/.exec(text)?.[1]?.length ?? (/=\s*$/.test(text) ? 1 : 2);
    // A title names the page. Each cleaning gives an archive one more.
    return { kind: 'heading', rank, holds: !block.isTitle && !(isArchive && rank === 1) };
  }
  if (block?.kind === 'item') return { kind: 'item', rank: listed, holds: true };
  if (block?.kind === 'row') {
    const holds = block.parent?.kind !== 'row';
    return { kind: 'row', rank: holds ? listed : listed + 0.5, holds };
  }
  const isIndented = /^[ \t]/.test(text);
  if (block?.kind !== 'paragraph')
    return { kind: 'verbatim', rank: isIndented ? listed : RANK.code, holds: false };
  if (isIndented) return { kind: 'prose', rank: listed, holds: false };
  if (isBoldLine(block)) return { kind: 'heading', rank: RANK.boldLine, holds: true };
  return { kind: 'prose', rank: RANK.paragraph, holds: /[:：][*_\s]*$/.test(text) };
}

interface Span {
  /** The index of the line after it. */
  end: number;
  block?: Block;
  isField?: boolean;
}

/** By the index of their first line. */
function spansOf(document: Document, lines: string[]): Map<number, Span> {
  const { text, blocks, lineStarts } = document;
  const lineAt = (offset: number): number => positionAt(lineStarts, offset).line;
  const spans = new Map<number, Span>();
  const cut = (start: number, end: number, opens: (at: number) => boolean, span: Partial<Span>): void => {
    for (let at = end - 1, next = end; at >= start; at -= 1) {
      if (at > start && !opens(at)) continue;
      spans.set(at, { ...span, end: next });
      next = at;
    }
  };
  const opensStatement = (at: number): boolean =>
    ENDS_STATEMENT.test(lines[at - 1] ?? '') || OPENS_STATEMENT.test(lines[at] ?? '');
  for (const block of blocks) {
    const isHeader = block.kind === 'row' && block.parent?.kind !== 'row';
    const opens = block.kind === 'paragraph' ? opensStatement : () => false;
    cut(block.line - 1, isHeader ? block.line + 1 : block.lastLine, opens, { block });
  }
  const header = headerEndOf(document);
  if (header > 0)
    cut(0, lineAt(header - 1), (at) => /^(?:[^\s-]|---)/.test(lines[at] ?? ''), { isField: true });
  for (const { index, 0: whole } of text.matchAll(FENCED_OFF))
    spans.set(lineAt(index) - 1, { end: lineAt(index + whole.length - 1) });
  return spans;
}

function link(entries: Entry[]): void {
  const parents = parentsAmong(entries, (entry) => entry);
  const lists = new Map<Entry | undefined, Entry[]>();
  const numbered: Entry[][] = [];
  entries.forEach((entry, at) => {
    const parent = parents.get(entry);
    Object.assign(entry, { parent, previous: entries[at - 1], next: entries[at + 1] });
    if (entry.kind !== 'item' || !NUMBER.test(entry.text)) return void lists.delete(parent);
    if (!lists.has(parent)) lists.set(parent, (numbered[numbered.length] = []));
    lists.get(parent)?.push(entry);
  });
  for (const list of numbered) {
    if (!list.every(({ text }, at) => Number(NUMBER.exec(text)?.[2]) === at + 1)) continue;
    for (const entry of list) {
      entry.isCounted = true;
      entry.key = entry.wording = entry.wording.replace(NUMBER, '$1#');
      entry.words.shift();
    }
  }
}

export function parentsAmong<T>(items: T[], entryOf: (item: T) => Entry): Map<T, T | undefined> {
  let open: T[] = [];
  return new Map(
    items.map((item) => {
      const { rank, holds } = entryOf(item);
      open = open.filter((outer) => entryOf(outer).rank < rank);
      const parent = open.at(-1);
      if (holds) open.push(item);
      return [item, parent];
    }),
  );
}

function signpostsIn(document: Document): Map<Block | undefined, Entry['signpost']> {
  const signposts = new Map<Block | undefined, Entry['signpost']>();
  const pointer = document.blocks.find(
    ({ kind, text }) => kind === 'paragraph' && markerPattern('archive').test(text),
  );
  if (pointer) signposts.set(pointer, 'pointer');
  const index = topicIndexOf(document);
  if (!index) return signposts;
  const heading = document.blocks[document.blocks.indexOf(index.intro) - 1];
  if (heading?.kind === 'heading') signposts.set(heading, 'index');
  for (const entry of index.entries) signposts.set(entry, 'topic');
  return signposts.set(index.intro, 'index');
}

/** The text has no BOM and ends in a line feed. */
export function readVersion(whole: string, isArchive: boolean): Version {
  // The parser would take a stray carriage return for the end of a line, which git does not.
  const document = parseDocument(whole.replace(/\r(?!\n)/g, ' '));
  const lines = linesOf(whole);
  const [spans, signposts] = [spansOf(document, lines), signpostsIn(document)];
  const entries: Entry[] = [];
  let lead = '';
  for (let at = 0; at < lines.length;) {
    const { end = at + 1, block, isField } = spans.get(at) ?? {};
    const isSpacing = !spans.has(at) && SPACING.test(lines[at] ?? '');
    const text = lines.slice(at, (at = Math.max(end, at + 1))).join('');
    if (isSpacing) {
      lead += text;
      continue;
    }
    const wording = text.replace(/(?<![ \t\r])[ \t\r]+$/gm, '');
    const shape: Shape = isField ? { kind: 'field', rank: 0, holds: false } : shapeOf(block, text, isArchive);
    let signpost = signposts.get(block);
    if (signpost === 'pointer' && !markerPattern('archive').test(text)) signpost = undefined;
    const target = signpost === 'topic' ? /\]\([^()]*\)/.exec(text)?.[0] : undefined;
    const key = signpost === 'pointer' ? signpost : (target ?? wording);
    entries.push({ ...shape, text, lead, wording, key, words: wordsIn(withoutDate(text)), signpost });
    lead = '';
  }
  link(entries);
  return { entries, tail: lead };
}
