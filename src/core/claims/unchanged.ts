// A block's claims follow from its own text and what introduces it, so most of them outlive an edit of the page.
import type { Range } from '../base/range';
import type { Block } from '../markdown/document';
import type { Claims, Mention, PathMention } from './claim';

const isAlike = (a: Block, b: Block): boolean =>
  a.text === b.text && a.kind === b.kind && a.language === b.language && a.isTitle === b.isTitle;

/** The earlier twin of each block that stands as far from the page's start or end as it did, under a twin. */
export function unchangedBlocks(earlier: Block[], blocks: Block[]): Map<Block, Block> {
  const twins = new Map<Block, Block>();
  const isTwin = (old: Block | undefined, block: Block): old is Block =>
    old !== undefined &&
    isAlike(old, block) &&
    (block.parent ? old.parent !== undefined && twins.get(block.parent) === old.parent : !old.parent);
  blocks.forEach((block, at) => {
    const fromStart = earlier[at];
    const fromEnd = earlier[at + earlier.length - blocks.length];
    if (isTwin(fromStart, block)) twins.set(block, fromStart);
    else if (isTwin(fromEnd, block)) twins.set(block, fromEnd);
  });
  return twins;
}

/** Copies of a twin's claims, at the block's own place. */
export function carriedOver(claims: Claims, twin: Block, block: Block): Claims {
  const distance = block.range.start - twin.range.start;
  const shifted = (range: Range): Range =>
    distance === 0 ? range : { start: range.start + distance, end: range.end + distance };
  // A spread of what was itself spread is several times slower.
  const moved = <T extends Mention>(old: T): T => {
    const claim = Object.assign({}, old);
    claim.block = block;
    claim.range = shifted(old.range);
    return claim;
  };
  const entries = new Map<PathMention, PathMention>();
  return {
    paths: claims.paths.map((old) => {
      const claim = moved(old);
      if (old.above) claim.above = entries.get(old.above);
      if (old.source === 'tree') entries.set(old, claim);
      return claim;
    }),
    commands: claims.commands.map(moved),
    dependencies: claims.dependencies.map((old) => {
      const claim = moved(old);
      if (old.version && distance !== 0)
        claim.version = Object.assign({}, old.version, { range: shifted(old.version.range) });
      return claim;
    }),
    symbols: claims.symbols.map(moved),
  };
}
