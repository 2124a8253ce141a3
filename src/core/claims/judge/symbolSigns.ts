import { wordSet } from '../../base/grouping';
import { isVariableName, wordsOfName } from '../../base/names';
import { remembering, rememberingFor } from '../../base/remembering';
import { technologiesNamed } from '../../project/technologies/catalogue';
import { symbolKind, type SymbolClaim } from '../kinds/symbol';
import { around, type DoubtOf } from './reason';

type SymbolDoubt = DoubtOf<typeof symbolKind>;

/** Endings that make a capitalised name a class, where it could otherwise be a product. */
const CLASS_ENDINGS =
  wordSet(`service manager controller handler provider factory repository store context client
  adapter builder delegate helper util utils parser processor validator component view model page screen form dialog
  modal panel card list button layout system engine module config error exception middleware strategy presenter
  router worker generator converter loader renderer registry resolver coordinator tracker monitor editor viewer`);

/** Libraries and platforms read variables with these prefixes themselves. */
const FOREIGN_PREFIXES =
  wordSet(`aws azure gcp google github gh node npm rust cargo python java go http https no lc ci
  dotnet aspnetcore otel nextauth auth database`);

/** These mark a variable for the browser; only the project's own code reads it. */
const PUBLIC_PREFIX = /^(?:NEXT_PUBLIC|VITE|REACT_APP|EXPO_PUBLIC|NUXT_PUBLIC)_/;

export const isCompound = remembering((name) => wordsOfName(name).length > 1);

export function isForeignVariable(name: string): boolean {
  const [first = ''] = wordsOfName(name);
  const isToolSetting = technologiesNamed(first).some(({ kind }) => kind !== 'service');
  return isVariableName(name) && !PUBLIC_PREFIX.test(name) && (FOREIGN_PREFIXES.has(first) || isToolSetting);
}

const neighboursOf = rememberingFor((doubt: SymbolDoubt) => {
  const { name, block, isSubject } = doubt.claim;
  const isInSameList = (other: SymbolClaim): boolean =>
    block.kind !== 'code' && other.block.parent === block.parent && other.isSubject === isSubject;
  return around(doubt).filter(
    ({ claim }) =>
      claim.name !== name && (claim.block === block || isInSameList(claim)) && isCompound(claim.name),
  );
});

/** A capitalised name outside a code span, with nothing about it or beside it that makes it a class. */
export function mayBeProduct(doubt: SymbolDoubt): boolean {
  const { name, source } = doubt.claim;
  const isCode =
    source === 'code' ||
    isVariableName(name) ||
    /^[a-z]{2}/.test(name) ||
    CLASS_ENDINGS.has(wordsOfName(name).at(-1) ?? '');
  return !isCode && !neighboursOf(doubt).some(({ claim }) => doubt.facts.hasOwnFile(claim.name));
}

/** How many of the names beside it are in the code; none if those are under a third. */
export function realNeighboursOf(doubt: SymbolDoubt): number {
  const neighbours = neighboursOf(doubt);
  const real = neighbours.filter(({ verdict }) => verdict.evidence?.presence === 'code').length;
  return real * 3 >= neighbours.length ? real : 0;
}

/** A list entry that is named as a project names its own classes and hooks speaks for itself, on a page of a bank. */
export function neighboursNeededBy({ claim: { name, isSubject }, page }: SymbolDoubt): number {
  if (!isSubject) return 2;
  const isOwn =
    /^use[A-Z]/.test(name) || (/^[A-Z][a-z]/.test(name) && CLASS_ENDINGS.has(wordsOfName(name).at(-1) ?? ''));
  return isOwn && page.role !== 'instructions' ? 0 : 1;
}
