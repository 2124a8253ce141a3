// History, plans and open work are told by their words, so nothing can be told of a language that we have no words for.
import { remembering, rememberingFor } from '../../base/remembering';
import { tallyWords, isOtherLanguage, type WordCounts } from '../../language/language';
import type { Block, Document } from '../../markdown/document';
import { ancestorsOf } from '../../markdown/outline';
import { signpostsOf } from '../../markdown/signposts';
import { wordsOf } from './wording';

const NONE: WordCounts = { known: 0, other: 0, unsure: 0 };

/** What is quoted is only shown, `left-pad` is a name, and "we've" is one word. */
const NO_WORDING = /"[^"\r\n]{1,40}"|(?<![^\s(*])[a-z\d]+(?:-[a-z\d]+)+|['’]ve\b/g;

/** By the block's text, since a keystroke makes all blocks of its page anew. */
const counted = remembering((): { counts?: WordCounts } => ({}));

function countsOf(block: Block): WordCounts {
  if (block.kind === 'code' || block.kind === 'html') return NONE;
  return (counted(block.text).counts ??= tallyWords(wordsOf(block).replace(NO_WORDING, ' ')));
}

/** The words of each block with those of all that it introduces, and of the whole page. */
const totalsOf = rememberingFor((document: Document) => {
  const totals = new Map<Block | Document, WordCounts>();
  const add = (holder: Block | Document, { known, other, unsure }: WordCounts): WordCounts => {
    const sum = totals.get(holder) ?? NONE;
    const total = { known: sum.known + known, other: sum.other + other, unsure: sum.unsure + unsure };
    totals.set(holder, total);
    return total;
  };
  // An index of topics is a list of names, which no language has.
  const signposts = signpostsOf(document);
  // From the end, so that a block's total is whole when it passes it up.
  for (const block of document.blocks.toReversed())
    add(block.parent ?? document, add(block, signposts.has(block) ? NONE : countsOf(block)));
  return totals;
});

/** A short line says little of its language, so its headings, its section and its page have a say too. */
export function isReadable(document: Document, block?: Block): boolean {
  const chain = block && !signpostsOf(document).has(block) ? [block, ...ancestorsOf(block)] : [];
  const totals = [...chain, document].map((holder) => totalsOf(document).get(holder) ?? NONE);
  return ![...chain.map(countsOf), ...totals].some(isOtherLanguage);
}
