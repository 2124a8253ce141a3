import { wordSet } from '../base/grouping';
import { onDemand } from '../base/remembering';
import { KNOWN_SPELLING, KNOWN_WORDS, OTHER_SPELLING, OTHER_WORDS } from './commonWords';

export type ProseLanguage = 'en' | 'ja' | 'zh' | 'ru' | 'pt' | 'es' | 'fr';

/** What marks each language, with a weight that makes one match count like one English function word. */
const SIGNS: [ProseLanguage, RegExp, number][] = [
  ['en', /\b(?:the|and|with|for|of|is|are)\b/g, 1],
  ['ja', /[\u3040-\u30ff]/g, 1],
  ['zh', /[\u4e00-\u9fff]/g, 0.2],
  ['ru', /[\u0430-\u044f]{3,}/g, 0.3],
  ['pt', /ção|ções|\b(?:não|uma|com|dos|das|em)\b/g, 1],
  ['es', /ción|\b(?:el|los|las|una|con|del|y)\b/g, 1],
  ['fr', /\b(?:le|les|des|une|avec|pour|et|est|du)\b/g, 1],
];

/** The language that a page is mostly written in; English where it is none of the others. */
export function languageOf(text: string): ProseLanguage {
  const sample = text.slice(0, 20_000).toLowerCase();
  const scores = SIGNS.map(([language, sign, weight]) => ({
    language,
    score: (sample.match(sign)?.length ?? 0) * weight,
  }));
  return scores.reduce((best, other) => (other.score > best.score ? other : best)).language;
}

/** How many words of a text are of a language that we know, of another, or could be of any. */
export interface WordCounts {
  known: number;
  other: number;
  unsure: number;
}

const tables = onDemand(() => ({
  known: wordSet(Object.values(KNOWN_WORDS).join(' ')),
  other: wordSet(Object.values(OTHER_WORDS).join(' ')),
}));

/** A word, or two letters of Japanese or Chinese. */
const WORD = /[\u3040-\u9fff]{1,2}|(?:(?![\u3040-\u9fff])[\p{L}\p{M}\d_/@])+/gu;
const PLAIN_WORD = /[\w/@]+/g;
/** Identifiers such as `utf8`, parts of emoji, and the single letters of lists and formulas. */
const NO_WORD = /[\d_/@]|\u20e3|\ufe0e|\ufe0f|^[a-z\u0370-\u03ff\u2100-\u214f]$/;

function kindOf(word: string): keyof WordCounts {
  const { known, other } = tables();
  if (other.has(word) || OTHER_SPELLING.test(word)) return 'other';
  return known.has(word) || KNOWN_SPELLING.test(word) ? 'known' : 'unsure';
}

export function tallyWords(text: string): WordCounts {
  const counts = { known: 0, other: 0, unsure: 0 };
  const words = /[\u0080-\uffff]/.test(text) ? text.normalize().match(WORD) : text.match(PLAIN_WORD);
  (words ?? []).forEach((word, at) => {
    const lower = word.toLowerCase();
    if (NO_WORD.test(lower) || word.slice(1) !== lower.slice(1)) return;
    const kind = kindOf(lower);
    // Within a line, a capital marks a name, and a page in any language may name anyone.
    if (kind === 'known' || word === lower || at === 0) counts[kind] += 1;
  });
  return counts;
}

/** Notes in any language borrow English terms, so a few words of another outweigh many of ours. */
export function isOtherLanguage({ known, other, unsure }: WordCounts): boolean {
  return other * 3 > known || unsure > 4 + known * 1.5;
}
