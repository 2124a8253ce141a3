// Which list items, table rows and paragraphs can leave without changing what is around them.
import type { TextEdit } from '../../base/edits';
import { textOfLine } from '../../base/range';
import { blockIndexAt } from '../../markdown/blockAt';
import type { Block, Document } from '../../markdown/document';
import { ancestorsOf } from '../../markdown/outline';

const BULLET = /^\s*[-*+] +\S/;
const NUMBER = /^\s*\d+[.)] +\S/;

export const indentOf = (row: string): number => row.replaceAll('\t', '    ').search(/\S|$/);

export const withoutLines = ({ text, lineStarts }: Document, first: number, last = first): TextEdit => ({
  start: lineStarts[first - 1] ?? 0,
  end: lineStarts[last] ?? text.length,
  text: '',
});

interface Setting {
  document: Document;
  block: Block;
  /** The blocks before and after it. */
  previous?: Block;
  next?: Block;
  /** Its own line, the lines right above and below, and the next one that is not blank. */
  own: string;
  above: string;
  below: string;
  following: string;
}

function isLooseItem({ document, block, previous, next, own, below, following }: Setting): boolean {
  const hasSibling = [previous, next].some(
    (other) => other?.kind === 'item' && other.parent === block.parent,
  );
  const isLedIn = block.parent?.kind === 'paragraph' || /[:：]\W*$/.test(block.parent?.text ?? '');
  // The later steps would have the wrong numbers, and a nested list that does not start at 1 is no list.
  const isOuterStep = ancestorsOf(block)
    .map(({ line }) => textOfLine(document, line))
    .some((row) => NUMBER.test(row) && indentOf(row) === indentOf(following));
  // What stands right below could join the line above.
  const endsCleanly = /^\s*(?:$|#+ )/.test(below) || BULLET.test(below) || NUMBER.test(below);
  return (
    /^\s*(?:[-*+]|\d+[.)]) +$/.test(own.slice(0, own.lastIndexOf(block.text))) &&
    (hasSibling || !isLedIn) &&
    (isOuterStep || !NUMBER.test(following)) &&
    endsCleanly
  );
}

const IS_LOOSE: Partial<Record<Block['kind'], (setting: Setting) => boolean>> = {
  item: isLooseItem,
  row: ({ block, previous, next }) =>
    block.parent?.kind === 'row' && [previous, next].some((other) => other?.parent === block.parent),
  // Between two lists, it keeps them apart.
  paragraph: ({ block, previous, next, own, above, below }) =>
    own.trimEnd() === block.text &&
    /^(?:$|#+ )/.test(above) &&
    below.trim() === '' &&
    !(next?.kind === 'item' && previous?.kind !== 'heading'),
};

export function removalOfBlock(document: Document, block: Block): TextEdit[] {
  const at = blockIndexAt(document, block.range.end);
  const [previous, next] = [document.blocks[at - 1], document.blocks[at + 1]];
  const [above = '', own = '', below = ''] = [-1, 0, 1].map((step) =>
    textOfLine(document, block.line + step),
  );
  const following =
    /^(?:[ \t]*[\r\n])*(.*)/.exec(document.text.slice(withoutLines(document, block.line).end))?.[1] ?? '';
  const holdsMore = next?.parent === block || (block.kind !== 'row' && indentOf(following) > indentOf(own));
  // A comment above it would pass to the next line.
  if (block.line !== block.lastLine || holdsMore || previous?.kind === 'html') return [];
  const isLoose = IS_LOOSE[block.kind]?.({ document, block, previous, next, own, above, below, following });
  return isLoose ? [withoutLines(document, block.line)] : [];
}
