// Which of the reasons that need no verdict apply to a claim.
import type { Role } from '../../bank/bank';
import { isJournal } from '../../bank/roles';
import { remembering, rememberingFor } from '../../base/remembering';
import type { Block } from '../../markdown/document';
import type { Project } from '../../project/project';
import type { Claim, ClaimKind, Page } from '../claim';
import { readingByBlock } from '../reading/byBlock';
import { introductionsOf, isHeading } from '../reading/headings';
import { surroundingsOf } from '../reading/wording';
import type { Reason, Worded } from './reason';
import { applying, reasonsSaidBy } from './reasons';

const isFirm = ({ isHint }: Reason): boolean => !isHint;
/** Most claims have no excuse, and share this list. */
const NONE: string[] = [];
const namesOf = (reasons: Reason[]): string[] =>
  reasons.length > 0 ? reasons.map(({ name }) => name) : NONE;

const contexts = remembering(() => new WeakMap<Block, Reason[]>());

/** What all that stands over a block makes of it. Its siblings get the same answer. */
function reasonsOver(block: Block, role: Role): Reason[] {
  const key = block.parent;
  const known = key && contexts(role).get(key);
  if (known) return known;
  const reasons = applying('log', { block, role });
  if (reasons.length === 0)
    reasons.push(
      ...introductionsOf(block, role).flatMap(reasonsSaidBy(role)),
      ...applying('page', { block, role }),
    );
  if (key) contexts(role).set(key, reasons);
  return reasons;
}

/** What stands over the block excuses every claim of this kind in it. */
function isAllExcused(kind: ClaimKind, over: Reason[], role: Role): boolean {
  const stance = over.find(({ kinds }) => kinds.includes(kind))?.stance;
  const mayBeMeant = kind.isMeantDespite && (stance === 'example' || !(isJournal(role) || role === 'record'));
  return stance !== undefined && !mayBeMeant;
}

/** A claim with the reasons that its words and its place on the page give. */
export function worded(kind: ClaimKind, claim: Claim, role: Role): Worded {
  const { block, range } = claim;
  const over = reasonsOver(block, role);
  const reasons = [
    ...applying('words', Object.assign(surroundingsOf(claim), { block, range, role })),
    ...(isHeading(block) ? reasonsSaidBy(role)(block) : []),
    ...over,
  ].filter(({ kinds }) => kinds.includes(kind));
  const excusing = reasons.filter(({ stance = 'past' }) => !kind.isMeantDespite?.(stance, claim, role));
  const excuses = excusing[0] === reasons[0] || isAllExcused(kind, over, role) ? excusing : [];
  return Object.assign({}, claim, {
    stance: reasons[0]?.stance,
    excuses: namesOf(excuses),
    firmExcuses: namesOf(excuses.filter(isFirm)),
  });
}

/** Much of a bank tells of the past or of plans. A check does not read a block in which nothing could count. */
const isPassedOver = (kind: ClaimKind, over: Reason[], role: Role): boolean =>
  over.length > 0 &&
  isAllExcused(kind, over, role) &&
  over.some((row) => isFirm(row) && row.kinds.includes(kind));

function claimsIn(kind: ClaimKind, block: Block, role: Role, isThorough: boolean): Worded[] {
  if (!isThorough && isPassedOver(kind, reasonsOver(block, role), role)) return [];
  return kind.extract(block, isThorough).map((claim) => worded(kind, claim, role));
}

const readersOf = rememberingFor((kind: ClaimKind) => ({
  ordinary: readingByBlock((block, role) => claimsIn(kind, block, role, false)),
  thorough: readingByBlock((block, role) => claimsIn(kind, block, role, true)),
}));

/** A page's claims of one kind. Only a thorough reading has those in the blocks that a check passes over. */
export function claimsOf<C extends Claim>(
  kind: ClaimKind<C>,
  project: Project,
  page: Page,
  isThorough = false,
): Worded<C>[] {
  return readersOf(kind)[isThorough ? 'thorough' : 'ordinary'](project, page) as Worded<C>[];
}
