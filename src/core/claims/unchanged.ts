// A block's claims follow from its own text and what introduces it, so most of them outlive an edit of the page.
import type { Block } from '../markdown/document';
import type { Range } from '../text/range';
import type { Claims, Mention, PathMention } from './claim';

const isAlike = (a: Block, b: Block): boolean =>
  a.text === b.text && a.kind === b.kind && a.language === b.language && a.isTitle === b.isTitle;

/** The earlier twin of each block that stands as far from the page's start or end as it did, under a twin. */
export function unchangedBlocks(earlier: Block[], blocks: Block[]): Map<Block, Block> {
  const twins = new Map<Block, Block>();
  blocks.forEach((block, at) => {
    const isTwin = (old: Block | undefined): boolean =>
      old !== undefined &&
      isAlike(old, block) &&
      (block.parent ? old.parent !== undefined && twins.get(block.parent) === old.parent : !old.parent);
    const twin = [earlier[at], earlier[at + earlier.length - blocks.length]].find(isTwin);
    if (twin) twins.set(block, twin);
  });
  return twins;
}

/** Copies of a twin's claims, at the block's own place. */
export function carriedOver({ paths, commands, dependencies, symbols }: Claims, block: Block): Claims {
  const shifted = ({ start, end }: Range, from: Block): Range => {
    const distance = block.range.start - from.range.start;
    return { start: start + distance, end: end + distance };
  };
  const moved = <T extends Mention>(old: T): T => ({ ...old, block, range: shifted(old.range, old.block) });
  const entries = new Map<PathMention, PathMention>();
  return {
    paths: paths.map((old) => {
      const claim = moved(old);
      if (old.above) claim.above = entries.get(old.above);
      entries.set(old, claim);
      return claim;
    }),
    commands: commands.map(moved),
    dependencies: dependencies.map((old) => {
      const claim = moved(old);
      if (old.version) claim.version = { ...old.version, range: shifted(old.version.range, old.block) };
      return claim;
    }),
    symbols: symbols.map(moved),
  };
}
