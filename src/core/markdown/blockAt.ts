import { contains, type Range } from '../base/range';
import type { Block, Document } from './document';

/** The index of the first block that ends at the offset or later. */
export function blockIndexAt({ blocks }: Document, offset: number): number {
  let [low, high] = [0, blocks.length];
  while (low < high) {
    const middle = Math.floor((low + high) / 2);
    if ((blocks[middle]?.range.end ?? 0) < offset) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The block or link definition that holds all of the range. */
export function blockAt(document: Document, range: Range): Block | undefined {
  const block = document.blocks[blockIndexAt(document, range.end)];
  return block && contains(block.range, range)
    ? block
    : document.definitions.find((definition) => contains(definition.range, range));
}
