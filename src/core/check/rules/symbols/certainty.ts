import { wordSet } from '../../../base/grouping';
import { isVariableName, wordsOfName } from '../../../base/names';
import { remembering } from '../../../base/remembering';
import type { SymbolMention } from '../../../claims/claim';
import { isUnder } from '../../../claims/stance';
import { surroundingsOf } from '../../../claims/wording';
import { hasCue } from '../../../language/cues';
import { technologiesNamed } from '../../../project/technologies/catalogue';
import type { Page, Problem } from '../../rule';
import { around } from '../neighbourhood';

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

const isCompound = remembering((name) => wordsOfName(name).length > 1);

const capitalised = (word: string): string => word.charAt(0).toUpperCase() + word.slice(1);

/** Code may say `IOrderStore`, `loadCartAsync` or `order_id` where a page is less exact. */
export function otherSpellingsOf(name: string): string[] {
  const words = wordsOfName(name);
  // Settings libraries put a prefix before a field's name.
  const phrases = isVariableName(name) && words.length > 2 ? [words, words.slice(1)] : [words];
  const styles = phrases.flatMap((phrase) => {
    const pascal = phrase.map(capitalised).join('');
    const joined = ['_', '-', '.'].map((mark) => phrase.join(mark));
    return [
      pascal,
      pascal.charAt(0).toLowerCase() + pascal.slice(1),
      ...joined,
      phrase.join('_').toUpperCase(),
    ];
  });
  const kin = [
    `I${name}`,
    `_${name}`,
    `use${name}`,
    `${name}Async`,
    `${name}Impl`,
    `${name}s`,
    name.replace(/s$/, ''),
  ];
  return [...new Set([...styles, ...kin])].filter((spelling) => spelling !== name);
}

/** Whether the name would have to be in this project's code for the page to be right. */
function namesOwnCode(claim: SymbolMention, isBesideOwnFile: boolean): boolean {
  const { name, source, block } = claim;
  const words = wordsOfName(name);
  // Snippets and Mermaid charts are full of names made up for the occasion.
  if (source === 'snippet' || block.language === 'mermaid' || words.length < 2) return false;
  if (isUnder(block, 'outsideHeading') || hasCue('elsewhere', surroundingsOf(claim).before)) return false;
  if (isVariableName(name)) {
    const [first = ''] = words;
    const isToolSetting = technologiesNamed(first).some(({ kind }) => kind !== 'service');
    return PUBLIC_PREFIX.test(name) || !(FOREIGN_PREFIXES.has(first) || isToolSetting);
  }
  if (source === 'code' || CLASS_ENDINGS.has(words.at(-1) ?? '')) return true;
  return /^[a-z]{2}/.test(name) || isBesideOwnFile;
}

export interface Known {
  isInCode(name: string): boolean;
  /** A file of the project is named after it. */
  hasOwnFile(name: string): boolean;
}

/** A name that was never in the code is a mistake only beside names that are: else it is a sketch. */
export function certaintyOfNeverSeen(
  claim: SymbolMention,
  page: Page,
  known: Known,
): Problem['level'] | undefined {
  const { block, isSubject } = claim;
  const isInSameList = (other: SymbolMention): boolean =>
    block.kind !== 'code' && other.block.parent === block.parent && other.isSubject === isSubject;
  const neighbours = around(claim, page.claims.symbols)
    .filter(
      (other) =>
        other.name !== claim.name && (other.block === block || isInSameList(other)) && isCompound(other.name),
    )
    .map(({ name }) => name);
  if (
    !namesOwnCode(
      claim,
      neighbours.some((name) => known.hasOwnFile(name)),
    )
  )
    return undefined;
  const real = neighbours.filter((name) => known.isInCode(name)).length;
  const isAmongReal = real >= 1 && real * 3 >= neighbours.length;
  if (isAmongReal && (isSubject || real >= 2)) return 'warning';
  return isSubject || (isAmongReal && claim.source === 'code') ? 'likely' : undefined;
}
