// The words that name a topic and say what it covers, all drawn from its own text.
import { indexBy } from '../../base/grouping';
import { hasLetter } from '../../base/names';
import { holdsSecret } from '../../base/secrets/mask';
import { estimateTokens } from '../../base/tokens';
import type { ProseLanguage } from '../../language/language';
import type { Block } from '../../markdown/document';
import { renderedText } from '../../markdown/headingText';
import { maskedName } from '../../markdown/masking';
import { isBoldLine } from '../../markdown/outline';
import type { PageLayout, Piece } from '../clean/pageLayout';
import { tokensOf } from './grouping';
import { headingOf, outermostOf, type Section } from './sections';
import { gistOf } from './subjects';
import { countsOf, termsOf, type Usage } from './terms';

const LONGEST_PHRASE = 48;
const LONGEST_LIST = 46;
/** British English has no comma before "and". */
const LIST_LOCALES: Partial<Record<ProseLanguage, string>> = { en: 'en-GB' };
/** A heading with this share of a topic's text names it alone. */
const MAIN_SHARE = 0.7;

const DATE = /\d{4}[-/.年] ?\d\d?(?:[-/.月]\d\d?日?)?(?:[ T]\d\d:\d\d(?::\d\d)?)?|\d\d?[/.]\d\d?[/.]\d{4}/g;
const ASIDE = /[(（[【][^()（）[\]【】]*[)）\]】]/g;
const NUMBERING = /^(?:\d+(?:\.\d+)*[.)]|\d+(?:\.\d+)+|[A-Z][.)])\s+/;
/** What is left is plain text in any place of a page: no mark, tag, import or address. */
const NO_TEXT = /[^\p{L}\p{M}\p{N} .+#/&_'’ー・-]+|(?<![\p{L}\d])_+|_+(?![\p{L}\d])|(?<!\S)#/gu;

function phraseOf(markdown: string): string {
  if (holdsSecret(markdown)) return '';
  const whole = maskedName(renderedText(markdown)).replace(/\S+:\/\/\S+/g, '');
  const tidy = (text: string): string =>
    text
      .replace(/^[^\p{L}\d]+/u, '')
      .replace(NUMBERING, '')
      .replace(NO_TEXT, ' ')
      .replace(/\s+/g, ' ')
      .replace(/^[ ./&-]+|[ ./&-]+$/g, '');
  const words = tidy(whole.replace(ASIDE, '').replace(DATE, '')) || tidy(whole);
  if (words.length <= LONGEST_PHRASE) return words;
  return [...words]
    .slice(0, LONGEST_PHRASE)
    .join('')
    .replace(/(?: (?:[&-]|[a-z]{1,4}))* \S*$/, '');
}

const nameOf = (piece: Piece): string => phraseOf(headingOf(piece));

const outerNameOf = ({ piece, standsAlone }: Section): string =>
  nameOf(standsAlone ? piece : outermostOf(piece));

/** The main heading, or the one that all stand under, or the gist of the few largest. */
export function titleOf(sections: Section[], language: ProseLanguage): string {
  const sizesBy = (keyOf: (section: Section) => string): [string, number][] =>
    [...indexBy(sections, keyOf)]
      .filter(([name]) => hasLetter(name))
      .map(([name, named]): [string, number] => [name, tokensOf(named) / tokensOf(sections)])
      .sort((a, b) => b[1] - a[1]);
  const [own, outer] = [sizesBy(({ piece }) => nameOf(piece)), sizesBy(outerNameOf)];
  const main = [own[0], outer[0]].find((each) => each && each[1] >= MAIN_SHARE);
  if (main) return main[0];
  const listed = (names: string[]): string =>
    new Intl.ListFormat(LIST_LOCALES[language] ?? language).format(names);
  const names: string[] = [];
  let share = 0;
  for (const [name, size] of outer) {
    const gist = gistOf(name);
    if (share >= MAIN_SHARE || (names.length > 0 && listed([...names, gist]).length > LONGEST_LIST)) break;
    const said = termsOf(names.join(' '));
    if (termsOf(gist).some((term) => !said.includes(term))) names.push(gist);
    share += size;
  }
  return names.length > 1 ? listed(names) : (outer[0]?.[0] ?? '');
}

/** A title that tells this topic from another of the same heading. */
export const largestHeadingOf = (sections: Section[]): string =>
  sections
    .toSorted((a, b) => b.tokens - a.tokens)
    .map(({ piece }) => nameOf(piece))
    .find(hasLetter) ?? '';

interface Candidate {
  text: string;
  start: number;
  /** How much of the topic it stands for. */
  weight: number;
  /** The line of the nearest heading. */
  under: number;
}

const LABEL = /^(?:\[.\] )?\W{0,4}(?:\*\*|__)([^*_\r\n]{2,60})(?:\*\*|__)|^([^:：.`\r\n]{3,30})[:：]/;
const NAME = /`([^`\s]{3,40})`|(?<=[\p{Ll},(] ?)\b([A-Z][A-Za-z\d]+(?:\.js)?(?: [A-Z][A-Za-z\d]+)?)\b/gu;
const WEIGHTS = { moved: 30, heading: 2.2, label: 1, name: 0.6 };

function candidatesIn({ piece }: Section, { document, owners }: PageLayout): Candidate[] {
  const blocks = document.blocks.filter(({ line }) => line >= piece.line && line <= piece.lastLine);
  let under = piece.line;
  return blocks.flatMap((block: Block): Candidate[] => {
    const { kind, text, line, range } = block;
    if (kind === 'code' || kind === 'html') return [];
    if (kind === 'heading') under = line;
    const candidate = (words: string, weight: number, offset = 0): Candidate => ({
      text: phraseOf(words),
      start: range.start + offset,
      weight,
      under,
    });
    if (line === piece.line && kind !== 'item') return [candidate(text, WEIGHTS.moved)];
    if (kind === 'heading')
      return [candidate(text, owners[line]?.parent === piece ? WEIGHTS.heading : WEIGHTS.heading * 0.8)];
    if (isBoldLine(block)) return [candidate(text, WEIGHTS.label * 1.3)];
    if (holdsSecret(text)) return [];
    const [, bold, plain] = LABEL.exec(text) ?? [];
    const isNested = block.parent?.kind === 'item';
    return [
      ...((bold ?? plain)
        ? [
            candidate(
              bold ?? plain ?? '',
              line === piece.line ? WEIGHTS.moved : WEIGHTS.label * (isNested ? 0.7 : 1),
            ),
          ]
        : []),
      ...[...text.matchAll(NAME)].map(({ 1: code, 2: name = '', index }) =>
        candidate(code ? `\`${code.split('/').findLast(Boolean) ?? ''}\`` : name, WEIGHTS.name, index),
      ),
    ];
  });
}

/**
 * The headings, labels and names that best tell these sections from the rest of the bank, within `allowance` tokens
 * and in the order of the page. Words that `said` holds add nothing.
 */
export function coversOf(
  sections: Section[],
  layout: PageLayout,
  { said, allowance, usage }: { said: string; allowance: number; usage: Usage },
): string[] {
  const candidates = sections
    .flatMap((section) => candidatesIn(section, layout))
    .filter(({ text }) => hasLetter(text))
    .map((each) => ({
      ...each,
      terms: [...new Set(termsOf(each.text))],
      cost: estimateTokens(each.text) + 1,
    }));
  const counts = countsOf(
    sections.flatMap(({ piece }) => termsOf(layout.lines.slice(piece.line, piece.lastLine + 1).join(''))),
  );
  // A word tells most when the bank uses it often here and seldom elsewhere.
  const telling = (term: string): number => {
    const count = counts.get(term) ?? 1;
    return 0.05 + Math.min(1, count / usage.countOf(term)) * Math.sqrt(1 + Math.log(count));
  };
  const known = new Set(termsOf(said));
  const chosen: typeof candidates = [];
  const takenUnder = new Map<number, number>();
  // Each further phrase under one heading counts for less, so that all parts of the topic show.
  const worthOf = ({ terms, weight, cost, under }: (typeof candidates)[number]): number =>
    (weight * terms.reduce((sum, term) => sum + (known.has(term) ? 0 : telling(term)), 0)) /
    (cost + 4) /
    (1 + (takenUnder.get(under) ?? 0) / 3);
  for (let left = allowance; ;) {
    const best = candidates
      .filter(({ cost }) => cost <= left)
      .map((each) => ({ each, worth: worthOf(each) }))
      .reduce((most, next) => (next.worth > most.worth ? next : most), { each: candidates[0], worth: 0 });
    if (!best.each || best.worth === 0) break;
    chosen.push(best.each);
    left -= best.each.cost;
    takenUnder.set(best.each.under, (takenUnder.get(best.each.under) ?? 0) + 1);
    for (const term of best.each.terms) known.add(term);
  }
  return chosen.sort((a, b) => a.start - b.start).map(({ text }) => text);
}
