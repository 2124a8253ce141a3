import type { CoreRole } from '../bank/bank';
import { coreRoleOf, shortRoleOf } from '../bank/layouts';
import { QUESTION_MARK } from '../bank/questions';
import { message, type Message } from '../base/message';
import { baseName } from '../base/paths';
import { USER_BLOCK } from '../markdown/markers';
import { decisionsOf, rewordingTest } from './decisions';
import { elisionsIn } from './elisions';
import { readingBeside } from './legacyText';
import { linesOf, wordCount, Wording, type Line } from './wording';

/** docs/loss-guard.md has the measurements behind these. Sizes are in words. */
const LIMITS = {
  /** Less than this is not worth a warning, whatever happened. */
  trifle: 3,
  shrunkWords: 20,
  shrunkShare: 0.6,
  overwrittenWords: 100,
  overwrittenPassingWords: 1000,
  overwrittenShare: 0.9,
  /** A rewrite that keeps this share of the vocabulary still says much the same. */
  sameSubject: 0.25,
  decisions: 5,
  decisionShare: 0.7,
  userBlockRewrite: 15,
  returnedShare: 0.8,
};

export interface Rewrite {
  path: string;
  before: string;
  /** Undefined when the file is gone. */
  after: string | undefined;
}

interface Comparison extends Rewrite {
  own: Wording;
  /** What neither the file nor any other place holds now. */
  lost(lines: Line[]): Line[];
}

const bodyOf = (text: string): Line[] => linesOf(text.replace(/^ {0,3}#{1,6}[ \t].*/gm, ''));
/** An opening marker alone may be a mere mention. */
const userBlockOf = (text: string): Line[] =>
  [...text.matchAll(USER_BLOCK)].flatMap(([, inside = '', closing]) => (closing ? bodyOf(inside) : []));

const roleOf = (path: string): CoreRole | undefined =>
  coreRoleOf(baseName(path)) ?? shortRoleOf(baseName(path));

function isMostlyLost(comparison: Comparison, lines: Line[]): boolean {
  const lost = wordCount(comparison.lost(lines));
  return lost >= LIMITS.trifle && lost > wordCount(lines) / 2;
}

function wiped(comparison: Comparison): Message | undefined {
  const { path, before, after } = comparison;
  const lostItsQuestions = after?.trim() === '' && before.includes(QUESTION_MARK);
  const lostItsBody = bodyOf(after ?? '').length === 0 && isMostlyLost(comparison, bodyOf(before));
  if (!lostItsQuestions && !lostItsBody) return undefined;
  return after === undefined ? message('{0} was deleted.', path) : message('{0} was emptied.', path);
}

function elided(comparison: Comparison): Message | undefined {
  const { path, before, after = '' } = comparison;
  const known = elisionsIn(before);
  const [standIn] = elisionsIn(after).filter((line) => {
    const at = known.indexOf(line);
    if (at >= 0) known.splice(at, 1);
    return at < 0;
  });
  if (!standIn || wordCount(comparison.lost(linesOf(before))) < LIMITS.trifle) return undefined;
  return message('Text in {0} was replaced by "{1}".', path, standIn);
}

function userBlockLost(comparison: Comparison): Message | undefined {
  const [was, is] = [userBlockOf(comparison.before), userBlockOf(comparison.after ?? '')];
  // A short hint that gives way to longer notes is the user at work.
  const isFilledIn = wordCount(was) < LIMITS.userBlockRewrite && wordCount(is) >= wordCount(was);
  const isEdited = wordCount(is) > wordCount(was) / 2 && comparison.own.echoes(was) > wordCount(was) / 5;
  if (isFilledIn || isEdited || !isMostlyLost(comparison, was)) return undefined;
  return message('{0} lost the notes in its user block.', comparison.path);
}

/** Rewording is no loss, so only as much counts as the file has become shorter. */
function shrunk(comparison: Comparison): Message | undefined {
  const lines = linesOf(comparison.before);
  const size = wordCount(lines);
  const least = Math.max(LIMITS.shrunkWords, size * LIMITS.shrunkShare);
  const shorter = size - wordCount(linesOf(comparison.after ?? ''));
  if (shorter < least) return undefined;
  const lost = Math.min(shorter, wordCount(comparison.lost(lines)));
  if (lost < least) return undefined;
  const percent = Math.min(99, Math.round((100 * lost) / size));
  return message('{0} lost {1}% of its text.', comparison.path, percent);
}

/** Another text of the same size has taken the file's place. */
function overwritten(comparison: Comparison): Message | undefined {
  const { path, before, own } = comparison;
  const lines = bodyOf(before);
  const size = wordCount(lines);
  // The current focus, and plans among the extra pages, are meant to be replaced.
  const isPassing = (roleOf(path) ?? 'active') === 'active';
  if (size < (isPassing ? LIMITS.overwrittenPassingWords : LIMITS.overwrittenWords)) return undefined;
  // A page that still asks its questions is there to be written anew.
  if (before.includes(QUESTION_MARK)) return undefined;
  const least = size * LIMITS.overwrittenShare;
  if (size - own.echoes(lines) < least || wordCount(comparison.lost(lines)) < least) return undefined;
  const vocabulary = new Set(linesOf(comparison.after ?? '').flat());
  const words = [...new Set(lines.flat())];
  if (words.filter((word) => vocabulary.has(word)).length > words.length * LIMITS.sameSubject)
    return undefined;
  return message('{0} was overwritten with other text.', path);
}

function decisionsDropped(comparison: Comparison): Message | undefined {
  const { path, before, after = '' } = comparison;
  const was = decisionsOf(path, before);
  const least = Math.max(LIMITS.decisions, was.length * LIMITS.decisionShare);
  const changed = was.filter((lines) => wordCount(comparison.lost(lines)) > wordCount(lines) / 2);
  if (changed.length < least) return undefined;
  // A new focus retires all the open decisions of the last one.
  if (roleOf(path) === 'active' && changed.length === was.length) return undefined;
  const isReworded = rewordingTest(was, before, after);
  const dropped = changed.filter((lines) => !isReworded(lines)).length;
  if (dropped < least) return undefined;
  if (roleOf(path) === 'active' && decisionsOf(path, after).length > was.length / 2) return undefined;
  return message('{0} lost most of its decisions.', path);
}

const TESTS = [wiped, elided, userBlockLost, shrunk, decisionsDropped, overwritten];

/** Why a rewrite is a loss, if it is one. Text that `elsewhere` holds has only moved. */
export function damageOf({ path, before, after }: Rewrite, elsewhere?: Wording): Message | undefined {
  const text = after && readingBeside(after, before);
  const own = new Wording([text ?? '']);
  const lost = (lines: Line[]): Line[] => elsewhere?.lacking(own.lacking(lines)) ?? own.lacking(lines);
  const comparison: Comparison = {
    path,
    before: readingBeside(before, after ?? '', elsewhere),
    after: text,
    own,
    lost,
  };
  for (const test of TESTS) {
    const reason = test(comparison);
    if (reason) return reason;
  }
  return undefined;
}

/** Whether these texts hold nearly all that the rewrite dropped. */
export function holdsDropped({ before, after = '' }: Rewrite, texts: string[]): boolean {
  const dropped = new Wording([after]).lacking(linesOf(before));
  return wordCount(new Wording(texts).lacking(dropped)) <= wordCount(dropped) * (1 - LIMITS.returnedShare);
}
