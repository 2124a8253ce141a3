import type { Role } from '../bank/bank';
import { isJournal } from '../bank/roles';
import type { Block, Document } from '../markdown/document';
import type { Project } from '../project/project';
import type { Claim, Claims, DependencyClaim, DependencyMention, Mention } from './claim';
import { commandsOf } from './commands';
import { dependenciesOf } from './dependencies';
import { pathsOf } from './paths';
import { isNextStep, isUnder, stanceOf, stanceOfContext } from './stance';
import { symbolsOf } from './symbols';
import { carriedOver, unchangedBlocks } from './unchanged';

interface Reading {
  role: Role;
  claims: Claims;
  /** Only the blocks that claim something. */
  byBlock: Map<Block, Claims>;
}

export type Names = Pick<Claims, 'symbols'> & { dependencies: Claim<DependencyMention>[] };

const readings = new WeakMap<Document, Reading>();

function judged<T extends Mention>(mentions: T[], role: Role): Claim<T>[] {
  for (const mention of mentions) Object.assign(mention, { stance: stanceOf(mention, role) });
  return mentions as Claim<T>[];
}

export function isCurrent(claim: DependencyClaim, role: Role): boolean {
  return (claim.stance ??= stanceOf(claim, role)) === 'current';
}

/** Every name in a block, also those that no rule would check. */
export function namesIn(block: Block, role: Role): Names {
  return { dependencies: judged(dependenciesOf(block, true), role), symbols: judged(symbolsOf(block), role) };
}

/** Much of a bank tells of the past or of plans. There no rule asks for names, and in a journal for nothing else either. */
function claimsIn(block: Block, role: Role): Claims {
  const context = stanceOfContext(block, role);
  const mayBeCurrent = context === 'current';
  const hasDependencies = mayBeCurrent || (isJournal(role) && isNextStep(block));
  const hasPlaces = hasDependencies || context === 'example' || !isJournal(role);
  return {
    paths: hasPlaces ? judged(pathsOf(block), role) : [],
    commands: hasPlaces ? judged(commandsOf(block), role) : [],
    dependencies: hasDependencies ? dependenciesOf(block, isUnder(block, 'stackHeading')) : [],
    symbols: mayBeCurrent ? judged(symbolsOf(block), role) : [],
  };
}

/**
 * What a page says about the project, as far as the rules check it. A record claims nothing about the present, so it is not read.
 * Given an `earlier` version of the page, only the blocks that an edit has touched are read again.
 */
export function claimsOf(document: Document, role: Role, earlier?: Document): Claims {
  const known = readings.get(document);
  if (known?.role === role) return known.claims;
  const before = earlier && readings.get(earlier);
  const twins =
    before?.role === role && earlier ? unchangedBlocks(earlier.blocks, document.blocks) : undefined;
  const claims: Claims = { paths: [], commands: [], dependencies: [], symbols: [] };
  const byBlock = new Map<Block, Claims>();
  for (const block of role === 'record' ? [] : [...document.blocks, ...document.definitions]) {
    const twin = twins?.get(block);
    const old = twin && before?.byBlock.get(twin);
    if (twin && !old) continue;
    const own = old ? carriedOver(old, twin, block) : claimsIn(block, role);
    if (own.paths.length + own.commands.length + own.dependencies.length + own.symbols.length > 0)
      byBlock.set(block, own);
    for (const claim of own.paths) claims.paths.push(claim);
    for (const claim of own.commands) claims.commands.push(claim);
    for (const claim of own.dependencies) claims.dependencies.push(claim);
    for (const claim of own.symbols) claims.symbols.push(claim);
  }
  readings.set(document, { role, claims, byBlock });
  return claims;
}

const completed = new WeakMap<Claims, Claims>();

/** As `claimsOf`, but with every path and command of a journal, since a reader may look any of them up. */
export function claimsToLookUp(document: Document, role: Role): Claims {
  const claims = claimsOf(document, role);
  if (!isJournal(role)) return claims;
  const blocks = [...document.blocks, ...document.definitions];
  const all = completed.get(claims) ?? {
    ...claims,
    paths: judged(blocks.flatMap(pathsOf), role),
    commands: judged(blocks.flatMap(commandsOf), role),
  };
  completed.set(claims, all);
  return all;
}

/** The version of each page whose claims were read last, so that only its edited blocks are read anew. */
const lastRead = new WeakMap<Project, Map<string, Document>>();

export function claimsOfPage(project: Project, path: string, document: Document, role: Role): Claims {
  const pages = lastRead.get(project) ?? new Map<string, Document>();
  const claims = claimsOf(document, role, pages.get(path));
  lastRead.set(project, pages.set(path, document));
  return claims;
}
