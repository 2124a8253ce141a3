import { blockEnd } from '../../bank/markers';
import type { TextEdit } from '../../changes/plan';
import type { Block, Document, Section } from '../../markdown/document';
import { endsInOpenFence, insertion, openPlacesOf } from '../../markdown/insertion';
import { allSections } from '../../markdown/outline';
import { lineRange } from '../../text/range';

/** The sections that may be added to, the outer ones first. A page's title is none. */
export function openSections(document: Document): Section[] {
  const title = document.blocks.find(({ isTitle }) => isTitle)?.line;
  return allSections(document.sections)
    .filter(openPlacesOf(document))
    .filter(({ line }) => line !== title)
    .sort((a, b) => a.level - b.level);
}

/** Indented under its bullet, so that no line of it can start a section. */
function itemRows(lead: string, box: string, text: string): string[] {
  const [first = '', ...rest] = text.replace(/^[-*+] +/, '').split(/\r\n?|\n/);
  const inert = (row: string): string => row.replace(/^(\s*)(?=#{1,6}\s|[=-]+\s*$)/, '$1\\');
  const indent = ' '.repeat(lead.length);
  return [
    lead + (/^\[[ xX]\] /.test(first) ? '' : box) + inert(first),
    ...rest.map((row) => (row.trim() ? indent + inert(row) : '')),
  ];
}

const squeezed = (text: string): string =>
  text
    .replace(/\\|(?:^|\s)(?:[-*+] |\[[ xX]\] )+/g, ' ')
    .replace(/\s+/g, ' ')
    .trim();

/** The last line of a list item, with all that is nested in it. */
function lastLineOf(item: Block, following: Block[], { text, lineStarts }: Document): number {
  const isNested = ({ line }: Block): boolean =>
    /^[ \t]{2}|^\t/.test(text.slice(lineStarts[line - 1], (lineStarts[line - 1] ?? 0) + 2));
  const end = following.findIndex((block) => !isNested(block));
  return (following.slice(0, end < 0 ? undefined : end).at(-1) ?? item).lastLine;
}

/** Continues the section's last list in its style, or starts one. Given a heading, it adds that section at the end. */
export function entryEdit(
  document: Document,
  section: Section | string,
  words: string,
): TextEdit | 'present' | 'open-fence' {
  const { text, blocks, lineStarts } = document;
  const isOpen = openPlacesOf(document);
  const endOfLine = (line: number): number => lineRange(text, lineStarts, line).end;
  if (typeof section === 'string') {
    if (endsInOpenFence(document)) return 'open-fence';
    // In an indexed bank the user's block closes the page, and ours ends before it.
    const closing = text.search(blockEnd('machine'));
    return insertion(document, closing < 0 ? text.length : closing, [
      `## ${section}`,
      '',
      ...itemRows('- ', '', words),
    ]);
  }
  const end = section.children[0]?.range.start ?? section.range.end;
  const own = blocks.filter(
    (block) => block.range.start >= section.range.start && block.range.start < end && isOpen(block),
  );
  const items = own.filter(({ kind, parent }) => kind === 'item' && parent?.kind !== 'item');
  const spans = items.map((item) => ({
    item,
    lastLine: lastLineOf(item, own.slice(own.indexOf(item) + 1), document),
  }));
  if (
    spans.some(
      ({ item, lastLine }) => squeezed(text.slice(item.range.start, endOfLine(lastLine))) === squeezed(words),
    )
  )
    return 'present';
  if (endsInOpenFence(document) && end === text.length) return 'open-fence';

  const last = spans.at(-1);
  const lead = last && text.slice(lineStarts[last.item.line - 1], last.item.range.start);
  if (last && lead && /^ ?(?:[-*+]|\d+[.)]) +$/.test(lead)) {
    const bullet = lead.replace(/\d+/, (number) => String(Number(number) + 1));
    return insertion(
      document,
      endOfLine(last.lastLine),
      itemRows(bullet, /^\[[ xX]\]/.test(last.item.text) ? '[ ] ' : '', words),
      true,
    );
  }
  const after = own.findLast(({ kind }) => kind !== 'html')?.lastLine ?? section.line;
  // A table's last block may be its header, above the row of dashes.
  const rest = /^(?:(?:\r\n?|\n)[ \t]*\|[^\r\n]*)*/.exec(text.slice(endOfLine(after), end))?.[0] ?? '';
  return insertion(document, endOfLine(after) + rest.length, itemRows('- ', '', words));
}
