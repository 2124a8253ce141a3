import { hasLetter } from '../base/names';
import { isUnspaced, Lexicon } from './lexicon';
import { en } from './vocabulary/en';
import { es } from './vocabulary/es';
import { fr } from './vocabulary/fr';
import { ja } from './vocabulary/ja';
import { pt } from './vocabulary/pt';
import { ru } from './vocabulary/ru';
import type { Vocabulary } from './vocabulary/vocabulary';
import { zh } from './vocabulary/zh';

export type Cue = keyof Vocabulary;

const CUES = new Lexicon<Cue>([en, ja, zh, ru, pt, es, fr]);

export function findCue(cue: Cue, text: string): RegExpExecArray | undefined {
  return CUES.find(cue, text);
}

export function hasCue(cue: Cue, text: string): boolean {
  return findCue(cue, text) !== undefined;
}

/** The first word is the cue. Japanese and Chinese have no such order, so there it may stand anywhere. */
export function opensWithCue(cue: Cue, text: string): boolean {
  const found = findCue(cue, text);
  return found !== undefined && (isUnspaced(found[0]) || !hasLetter(text.slice(0, found.index)));
}

/** No letter stands before the cue, in any language. */
export function startsWithCue(cue: Cue, text: string): boolean {
  const found = findCue(cue, text);
  return found !== undefined && !hasLetter(text.slice(0, found.index));
}

/** What follows the last cue, if there is one. */
export function textAfterLast(cue: Cue, text: string): string | undefined {
  const found = findCue(cue, text);
  if (!found) return undefined;
  const rest = text.slice(found.index + found[0].length);
  return textAfterLast(cue, rest) ?? rest;
}

/** Japanese and Chinese have no spaces, so there a few characters count as a word. */
const WORD = /[\u3040-\u9fff]{1,3}|[a-z\d\u00c0-\u024f\u0400-\u04ff'’-]{2,}/gi;

export const wordCountOf = (text: string): number => text.match(WORD)?.length ?? 0;

/** At most so many words stand before the cue. */
export function isCueNearStart(cue: Cue, text: string, words: number): boolean {
  const found = findCue(cue, text);
  return found !== undefined && wordCountOf(text.slice(0, found.index)) <= words;
}

/** At most so many words stand after the cue. */
export function isCueNearEnd(cue: Cue, text: string, words: number): boolean {
  const rest = textAfterLast(cue, text);
  return rest !== undefined && wordCountOf(rest) <= words;
}

/** "Next" also names a framework, which announces no next steps. "Next 15" is that, and "Next 2 weeks" is not. */
export function withoutNextJs(text: string): string {
  return text.replace(
    /next[ .-]?(?:js|auth|(?:router|app|config)(?:s|uration)?\b|\d(?![\d-]* (?:step|task|day|week|month|sprint)))/gi,
    '',
  );
}
