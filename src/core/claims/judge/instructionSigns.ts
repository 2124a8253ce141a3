// Instruction files are mostly orders and examples, and many were copied from another project.
import type { pathKind } from '../kinds/path';
import type { versionKind } from '../kinds/version';
import { around, type DoubtOf } from './reason';

/** Fewer missing paths than this say nothing of the page. */
const LEAST_MISSING = 3;

/** Most of the paths on its page were never in the project. */
export function isAmongForeignPaths(doubt: DoubtOf<typeof pathKind>): boolean {
  const known = around(doubt).filter(({ claim, verdict }) => verdict.evidence && claim.source !== 'argument');
  const missing = known.filter(({ verdict }) => verdict.evidence?.kind === 'absent').length;
  return missing >= LEAST_MISSING && missing * 2 > known.length;
}

/** "Put routes in `src/routes.rs`". What is followed, drawn or run is no order, and nor is a slip in a real path. */
export function mayBeOrder({ claim: { source, path }, evidence }: DoubtOf<typeof pathKind>): boolean {
  return !['link', 'tree', 'command'].includes(source) && (evidence.kind === 'absent' || !path.includes('/'));
}

/** A page that gives the version in use, and another outside its lists, tells how the two differ. */
export function isBesideRightVersion(doubt: DoubtOf<typeof versionKind>): boolean {
  const { name, place, block } = doubt.claim;
  return (
    (place === 'passing' || block.kind === 'heading') &&
    around(doubt).some(({ claim, verdict }) => claim.name === name && verdict.status === 'holds')
  );
}
