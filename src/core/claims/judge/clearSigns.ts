// Whether a cue speaks of that very name, or of all that is under a heading. Only then does it hold against proof.
import { hasLetter } from '../../base/names';
import {
  findCue,
  hasCue,
  isCueNearEnd,
  isCueNearStart,
  opensWithCue,
  startsWithCue,
  textAfterLast,
  wordCountOf,
  type Cue,
} from '../../language/cues';
import { isUnspaced } from '../../language/lexicon';
import type { Claim } from '../claim';
import { isHeading, isUnder } from '../reading/headings';
import { comesAfter, leadsUpTo, surroundingsOf, wordsOf, type Surroundings } from '../reading/wording';
import type { Subjects } from './reason';

/** A word that is farther from a name is about something else. */
export const WORDS_APART = 5;

/** Japanese particles only tie a name to its verb. */
const hasWord = (text: string): boolean => hasLetter(text.replace(/[\u3040-\u309f]/g, ''));

/** Japanese puts its verb last, and a noun such as 更新 has no tense without it. */
function endsWith(cue: Cue, text: string): boolean {
  const ending = /[\u3040-\u9fff]+(?=[^\p{L}]*$)/u.exec(text.replace(/[(（][^()（）]*[)）]\W*$/, ''))?.[0];
  return ending !== undefined && textAfterLast(cue, ending) === '';
}

/** The words from a cue up to the name have a verb of their own: "Deleted users are purged by `a.ts`". */
function startsAnew(between: string, { after }: Surroundings): boolean {
  const clause = between.split(/[,，、]/).at(-1) ?? '';
  const isOrder = clause === between ? isCueNearEnd('order', between, 0) : startsWithCue('order', clause);
  // "The health check `a.ts`" has a noun there.
  const isNoun = clause === between && /\b(?:the|an?|of) /i.test(between);
  const isStatement = hasWord(textAfterLast('present', between) ?? '');
  return (isOrder && !isNoun) || isStatement || endsWith('present', after);
}

/** "We removed the guard in `a.ts`", but not "If a table is dropped, run `a.sh`". */
function isSaidBefore(cue: Cue, line: Surroundings, words: number): boolean {
  return leadsUpTo(cue, line, words) && !startsAnew(textAfterLast(cue, line.before) ?? '', line);
}

/** "`a.ts` was removed", but not "`a.ts` lists removed users" or "Run `a.sh` when a table is dropped". */
export function isSaidAfter(cue: Cue, after: string, from = 0): boolean {
  const found = findCue(cue, after.slice(from));
  if (!found) return false;
  const start = from + found.index;
  const end = start + found[0].length;
  if ((findCue('condition', after)?.index ?? Infinity) <= start) return false;
  const [between, rest] = [after.slice(0, start), after.slice(end)];
  // Chinese has no tense: "`a.ts` 删除过期用户" tells what the file does.
  const isNextToName = !hasWord(between) && !(isUnspaced(found[0]) && !/[\u3040-\u309f]/.test(after));
  const isVerb =
    isCueNearEnd('auxiliary', between, 0) || !/^ ?\p{L}/u.test(rest) || startsWithCue('afterVerb', rest);
  return isNextToName || isVerb || isSaidAfter(cue, after, end);
}

export const isSaidToBeGone = (line: Surroundings): boolean =>
  isSaidBefore('absent', line, WORDS_APART) ||
  (comesAfter('absent', line, WORDS_APART) && isSaidAfter('absent', line.after));

/** Not "Never delete `a.ts`", nor "Instead of a filter, `a.ts` checks them". */
export function isDisowned(line: Surroundings): boolean {
  const between = textAfterLast('disowning', line.before) ?? '';
  return !leadsUpTo('keeping', line, 1) && !/\p{L}[,，]\W*$/u.test(between) && !startsAnew(between, line);
}

/** "`a.ts` → `b.ts` → `c.ts`" is the way that a request takes. */
export function isNoFlow({ block }: Subjects['words']): boolean {
  return !/(?:→|->|=>|⇒|➡)[\s*`]*[a-z][\w./-]*[\s*`]*(?:→|->|=>|⇒|➡)/i.test(block.text);
}

/** "We kept it in `a.ts`", but not "We agreed that routes go in `a.ts`" or "Short-lived keys: `a.ts`". */
export const isToldOfThePast = (verb: RegExp) => (line: Surroundings) => {
  const found = verb.exec(line.before);
  if (!found || line.before[found.index - 1] === '-') return false;
  return !startsAnew(line.before.slice(found.index + found[0].length), line);
};

/** "Fixed `a.ts`", but not "Fixed costs are summed in `a.ts`" or "Built-in themes: see `a.ts`". */
export function isReportOfWork(line: Surroundings): boolean {
  const opening = line.before.replace(/^[^:：]*[:：]/, '');
  const found = findCue('done', opening);
  if (!found) return false;
  const between = opening.slice(found.index + found[0].length);
  if (!isUnspaced(found[0])) return !between.startsWith('-') && !startsAnew(between, line);
  if (endsWith('pastEnding', line.after)) return true;
  return isCueNearStart('done', opening, 1) && !hasCue('condition', opening) && !startsAnew(between, line);
}

/** In a journal a word of work is enough, unless the sentence is an order or tells where something is. */
export function isEntryOfWork(line: Surroundings): boolean {
  const between = textAfterLast('done', line.before);
  if (between === undefined) return isSaidAfter('done', line.after) && !endsWith('present', line.after);
  return !startsAnew(between, line) && !/\b(?:is|are) \w+ (?:in|by)\W*$/.test(line.before);
}

/** "✗ `a.ts`", but not "⛔ Never edit `a.ts`". */
export function isMarkedWrong({ block, before }: Subjects['words']): boolean {
  const between = /[✗✘🚫⛔👎]([^✗✘🚫⛔👎]*)$/u.exec(before)?.[1] ?? '';
  return block.kind === 'code' || wordCountOf(between) <= 1 || /[:：]\W*$/.test(between);
}

/** In an agent's instructions, the boxes of a checklist are ticked anew for each change. */
export function isRealTask({ block, role }: Subjects['log']): boolean {
  const isChecklist = startsWithCue('order', wordsOf(block)) || isUnder(block, 'stepsHeading');
  return !(isChecklist && (role === 'instructions' || role === 'procedure'));
}

/** "To build" is a plan and "Done" a log, but not "How to build", "Definition of done" or "Next, run these:". */
export function isNoProcedure({ block, label }: Subjects['heading']): boolean {
  const isOrder = !isHeading(block) && (startsWithCue('order', label) || endsWith('present', label));
  return !isOrder && !opensWithCue('stepsHeading', label) && !/^\W*next,/i.test(label);
}

/** "React 18 compatible" and "not on Node 16", but not "React 18 with no classes" or the Portuguese "no React 18". */
export function isCompared(line: Surroundings): boolean {
  const withoutNo = (text: string): string => text.replace(/\bno\b(?! (?:longer|more|support))/gi, '');
  const clause = withoutNo(line.clause).split(/\s(?:with|and)\s/, 1)[0] ?? '';
  return hasCue('negated', clause) || leadsUpTo('negated', { ...line, before: withoutNo(line.before) }, 2);
}

/** "Such as Redux", "Redux may do" and a sample of code talk about a product, and do not say that it is in use. */
export function isTalkedAbout(claim: Claim): boolean {
  const line = surroundingsOf(claim);
  const isNear = (cue: Cue): boolean => leadsUpTo(cue, line, 2) || isCueNearStart(cue, line.clause, 2);
  return (
    claim.block.kind === 'code' ||
    leadsUpTo('example', line, WORDS_APART) ||
    (['negated', 'hedged', 'planned'] as const).some(isNear)
  );
}
