import type { Role } from '../bank/bank';
import type { Block, Document } from '../markdown/document';
import type { Claim, Claims, Mention } from './claim';
import { commandsOf } from './commands';
import { dependenciesOf } from './dependencies';
import { pathsOf } from './paths';
import { stanceOf } from './stance';
import { symbolsOf } from './symbols';
import { carriedOver, unchangedBlocks } from './unchanged';

interface Reading {
  role: Role;
  claims: Claims;
  /** Only the blocks that claim something. */
  byBlock: Map<Block, Claims>;
}

const readings = new WeakMap<Document, Reading>();

function claimsIn(block: Block, role: Role): Claims {
  const judged = <T extends Mention>(mentions: T[]): Claim<T>[] =>
    mentions.map((mention) => Object.assign(mention, { stance: stanceOf(mention, role) }));
  return {
    paths: judged(pathsOf(block)),
    commands: judged(commandsOf(block)),
    dependencies: judged(dependenciesOf(block)),
    symbols: judged(symbolsOf(block)),
  };
}

/**
 * What a page says about the project. A record claims nothing about the present, so it is not read.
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
