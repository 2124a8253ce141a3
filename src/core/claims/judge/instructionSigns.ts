// Instruction files are mostly orders and examples, and many were copied from another project.
import { isSourceFile } from '../../project/fileKinds';
import type { pathKind } from '../kinds/path';
import type { versionKind } from '../kinds/version';
import type { DependencyClaim } from '../reading/dependencyWords';
import { isUnder } from '../reading/headings';
import { isInText } from '../reading/pathWords';
import { isToBeCreated } from './pathSigns';
import { around, type DoubtOf } from './reason';

/** Fewer missing paths than this say nothing of the page. */
const LEAST_MISSING = 3;

/** Most of the paths on its page were never in the project. */
export function isAmongForeignPaths(doubt: DoubtOf<typeof pathKind>): boolean {
  const known = around(doubt).filter(({ claim, verdict }) => verdict.evidence && claim.source !== 'argument');
  const missing = known.filter(({ verdict }) => verdict.evidence?.kind === 'absent').length;
  return missing >= LEAST_MISSING && missing * 2 > known.length;
}

/** "Put routes in `src/routes.rs`". What is followed or drawn is no order, and nor is a whole path that is run or misspelt. */
export function mayBeOrder({ claim, evidence }: DoubtOf<typeof pathKind>): boolean {
  return (
    isInText(claim) &&
    (!claim.path.includes('/') || (evidence.kind === 'absent' && claim.source !== 'command'))
  );
}

/** One line has the agent create a working file, and the others say what to do with it. */
export const isMadeOnThePage = (doubt: DoubtOf<typeof pathKind>): boolean =>
  !isSourceFile(doubt.claim.path) &&
  around(doubt).some(({ claim }) => claim.path === doubt.claim.path && isToBeCreated(claim));

/** It stands in a list of what the project is made of, and not in advice. */
export const isListed = ({ place, block }: DependencyClaim): boolean =>
  place !== 'passing' && block.kind !== 'heading' && (place !== 'listed' || isUnder(block, 'stackHeading'));

/** A page that gives the version in use, and another outside its lists, tells how the two differ. */
export const isBesideRightVersion = (doubt: DoubtOf<typeof versionKind>): boolean =>
  !isListed(doubt.claim) &&
  around(doubt).some(({ claim, verdict }) => claim.name === doubt.claim.name && verdict.status === 'holds');
