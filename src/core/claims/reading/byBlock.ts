// A block's claims follow from its own text and what introduces it, so most of them outlive an edit of the page.
import type { Role } from '../../bank/bank';
import { contains } from '../../base/range';
import { rememberingFor } from '../../base/remembering';
import type { Block, Document } from '../../markdown/document';
import { signpostsOf } from '../../markdown/signposts';
import type { KeptFacts } from '../../project/keptFacts';
import type { Project } from '../../project/project';
import type { Claim, Page } from '../claim';
import { unreadRangesOf } from './unread';

const isAlike = (a: Block, b: Block): boolean =>
  a.text === b.text && a.kind === b.kind && a.language === b.language && a.isTitle === b.isTitle;

/** The earlier twin of each block that stands as far from the page's start or end as it did, under a twin. */
function unchangedBlocks(earlier: Block[], blocks: Block[]): Map<Block, Block> {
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

const twinsOf = rememberingFor((earlier: Document) =>
  rememberingFor(({ blocks }: Document) => unchangedBlocks(earlier.blocks, blocks)),
);

/** A copy of a twin's claim, at the block's own place. */
function carriedOver<C extends Claim>(old: C, block: Block): C {
  const distance = block.range.start - old.block.range.start;
  // A spread of what was itself spread is several times slower.
  const claim = Object.assign({}, old);
  claim.block = block;
  claim.range = { start: old.range.start + distance, end: old.range.end + distance };
  return claim;
}

const isLinkTarget = ({ block, range }: Claim): boolean =>
  block.spans.some((span) => span.kind === 'link' && contains(span, range));

/** Reads a page block by block. After an edit, only the blocks that it has touched are read again. */
export function readingByBlock<C extends Claim>(
  read: (block: Block, role: Role) => C[],
): (project: Project, page: Page) => C[] {
  const readings = new WeakMap<Document, { role: Role; claims: C[]; byBlock: Map<Block, C[]> }>();
  const lastRead = rememberingFor<KeptFacts, Map<string, Document>>(() => new Map());
  return (project, { path, document, role }) => {
    const earlier = lastRead(project.kept).get(path) ?? document;
    lastRead(project.kept).set(path, document);
    const known = readings.get(document);
    if (known?.role === role) return known.claims;
    const before = readings.get(earlier);
    const twins = before?.role === role ? twinsOf(earlier)(document) : undefined;
    const byBlock = new Map<Block, C[]>();
    for (const block of [...document.blocks, ...document.definitions]) {
      const twin = twins?.get(block);
      const own = twin ? before?.byBlock.get(twin)?.map((old) => carriedOver(old, block)) : read(block, role);
      if (own?.length) byBlock.set(block, own);
    }
    const unread = unreadRangesOf(document);
    const signposts = signpostsOf(document);
    const claims = [...byBlock].flatMap(([block, own]) => {
      if (unread.some((each) => contains(each, block.range))) return [];
      return signposts.has(block) ? own.filter(isLinkTarget) : own;
    });
    readings.set(document, { role, claims, byBlock });
    return claims;
  };
}
