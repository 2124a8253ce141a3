import type { Role } from '../bank/bank';
import { isJournal } from '../bank/roles';
import { hasLetter } from '../base/names';
import { contains } from '../base/range';
import { rememberingFor } from '../base/remembering';
import { findCue, hasCue, opensWithCue, type Cue } from '../language/cues';
import type { Block } from '../markdown/document';
import { ancestorsOf, isBoldLine } from '../markdown/outline';
import type { Mention, Stance } from './claim';
import { surroundingsOf, wordsOf } from './wording';

const MONTH = '(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\\.?';
const DATE = new RegExp(
  [
    '\\b20\\d\\d ?[-/.年] ?\\d',
    '\\b\\d\\d?[-/.]\\d\\d?[-/.]20\\d\\d\\b',
    `\\b${MONTH} (?:\\d\\d?(?:st|nd|rd|th)?,? )?20\\d\\d`,
    '\\d\\d?月\\d\\d?日',
  ].join('|'),
  'i',
);

/** "React 18 → 19" and "`a.ts` → `b.ts`" tell of a change. */
const CHANGE_ARROW = /^[\s`*v\d.]{0,16}(?:→|->|=>|⇒|➡)[\s*]*(?:[v^~]?[\d`]|\S+[./]\w)/;

/** "`a.ts` handled it", "it lived in `a.ts`" and "we put it in `a.ts`", but not "`a.ts`, used by…". */
const PAST_VERB_AFTER = /^[`*]* +[a-z]{2,}[^e\s]ed\b(?! (?:at|as|by|for|from|in|on|to|via|with)\b)/;
const PAST_VERB_BEFORE = /\b(?:[Ww]e (?:[a-z]+[^e\s]ed|put|kept|had)|lived|[Cc]ommit [\da-f]{7,})\b/;

/** A heading that opens with a date, a release or a session's number is over an entry of a log, on any page. */
const ENTRY_HEADING = /^\W*(?:20\d\d[-/.年]\d|v\d+\.\d|session \d)/i;

const isHeading = (block: Block): boolean => block.kind === 'heading' || isBoldLine(block);
const isOpenTask = (block: Block): boolean => block.task !== undefined && block.task.state !== 'done';

/** What a block says about those under it: a heading's words, or a lead-in's last sentence without its asides. */
export const labelOf = rememberingFor((block: Block): string => {
  const words = wordsOf(block);
  return isHeading(block)
    ? words
    : (words
        .replace(/(?<=\S\s)\([^()]{12,}\)/g, '')
        .split(/[.!?。]\s/)
        .at(-1) ?? '');
});

/** Whether anything above a block, but for the title, passes the test. Its siblings get the same answer. */
function anyAbove(test: (above: Block) => boolean): (block: Block) => boolean {
  const fromHere = rememberingFor((above: Block): boolean => (!above.isTitle && test(above)) || below(above));
  const below = ({ parent }: Block): boolean => parent !== undefined && fromHere(parent);
  return below;
}

const cueTests: Partial<Record<Cue, (block: Block) => boolean>> = {};

export function isUnder(block: Block, cue: Cue): boolean {
  return (cueTests[cue] ??= anyAbove((above) => hasCue(cue, labelOf(above))))(block);
}

/** "Next" also names a framework. */
const announcesNextSteps = rememberingFor(
  (block: Block): boolean =>
    hasCue('nextHeading', labelOf(block)) && !/next[ .-]?(?:js|auth|\d|router|app|config)/i.test(block.text),
);

/** All of a dated entry in a journal is a record, even its "current status". */
export const isDatedEntry = anyAbove(
  (above) => DATE.test(above.text) && !hasCue('currentHeading', labelOf(above)),
);

/** The line, or what introduces it, has a date: it may tell how things stood on that day. */
export const isDated = (mention: Mention): boolean => {
  const { before, after } = surroundingsOf(mention);
  return DATE.test(`${before} ${after}`) || isDatedEntry(mention.block);
};

/** "Wrong: `a.ts`" and "✗ `a.ts`", but not "Wrong passwords: `a.ts`". */
function isCounterExample(before: string): boolean {
  const [, label = ''] = /([^:：|]*)[:：][\s*_`]*$/.exec(before) ?? [];
  const cue = findCue('mistake', label);
  return (
    /[✗✘🚫⛔👎]/u.test(before) || (cue !== undefined && !hasLetter(label.toLowerCase().replace(cue[0], '')))
  );
}

/** An open task, or a line under "Next steps" that is not ticked. */
export function isNextStep(block: Block): boolean {
  return (
    !isDatedEntry(block) &&
    (block.task ? isOpenTask(block) : [...ancestorsOf(block), block].some(announcesNextSteps)) &&
    !block.spans.some(({ kind }) => kind === 'struck') &&
    !ancestorsOf(block).some(({ task }) => task?.state === 'done')
  );
}

/** What a heading, lead-in or parent bullet makes of everything under it. */
function judgeIntroduction(block: Block, role: Role): Stance | undefined {
  const label = labelOf(block);
  const says = (cue: Cue): boolean => hasCue(cue, label);
  const heading = isHeading(block);
  if (block.spans.some(({ kind }) => kind === 'struck')) return 'past';
  if (
    says('plannedHeading') ||
    hasCue('planned', heading ? label : wordsOf(block).slice(0, 200)) ||
    announcesNextSteps(block)
  )
    return 'planned';
  if (says('pastHeading') || says('absent')) return 'past';
  // "History" is a log, and "History panel" a component.
  if (heading && (ENTRY_HEADING.test(block.text) || /^\W*(?:history|changes)\W*$/i.test(label)))
    return 'past';
  if (says('exampleHeading') || says('example')) return 'example';
  if (!heading && says('negated')) return 'past';
  if (!heading && (says('hedged') || opensWithCue('create', label))) return 'planned';
  if (!isJournal(role)) return isOpenTask(block) ? 'planned' : undefined;
  const isFinished = says('workHeading') || says('done') || block.task?.state === 'done';
  if (says('currentHeading') && (heading || !isFinished)) return 'current';
  return isFinished ? 'past' : undefined;
}

const introductions = new WeakMap<Block, Stance | undefined>();

function stanceUnder(block: Block, role: Role): Stance | undefined {
  if (!introductions.has(block)) introductions.set(block, judgeIntroduction(block, role));
  return introductions.get(block);
}

function judgeContext(block: Block, role: Role): Stance {
  const ancestors = ancestorsOf(block).filter((above) => !above.isTitle);
  if (isJournal(role) && isDatedEntry(block)) return 'past';
  let isCurrent = role !== 'progress';
  for (const above of ancestors) {
    const stance = stanceUnder(above, role);
    if (stance === undefined) continue;
    if (stance !== 'current') return stance;
    // A sentence that leads in outweighs the heading over it; a subheading of a record is still a record.
    if (above === block.parent && above.kind === 'paragraph' && !isHeading(above)) return 'current';
    isCurrent = true;
  }
  return isCurrent ? 'current' : 'past';
}

const contexts = new WeakMap<Block, Stance>();

/** What the headings and lead-ins above a block make of it. Its own words can only make it less current. */
export function stanceOfContext(block: Block, role: Role): Stance {
  const { parent } = block;
  const stance = (parent && contexts.get(parent)) ?? judgeContext(block, role);
  if (parent) contexts.set(parent, stance);
  return stance;
}

function stanceOfWording(mention: Mention, role: Role): Stance | undefined {
  const { block, range } = mention;
  if (block.spans.some((span) => span.kind === 'struck' && contains(span, range))) return 'past';
  const { before, after, clause } = surroundingsOf(mention);
  const sentence = `${before} ${after}`;
  const rest = block.text.slice(range.end - block.range.start, range.end - block.range.start + 30);
  if (hasCue('absent', sentence) || hasCue('negated', `${before} ${clause}`)) return 'past';
  if (block.kind !== 'code' && CHANGE_ARROW.test(rest)) return 'past';
  if (block.kind !== 'code' && (PAST_VERB_AFTER.test(clause) || PAST_VERB_BEFORE.test(before))) return 'past';
  if (hasCue('planned', sentence) || hasCue('hedged', `${before} ${clause}`)) return 'planned';
  if (hasCue('example', before) || isCounterExample(before)) return 'example';
  if (block.kind === 'code') return undefined;
  if (!isJournal(role)) {
    if (isOpenTask(block) || opensWithCue('create', before)) return 'planned';
    // "Enhanced logging:" is a label, and "Implemented in" tells where something is.
    const statement = before.replace(/^[^:：]*[:：]/, '');
    const isReport =
      opensWithCue('done', statement) && !/^\W*\w+ (?:in|by|with|as|on|using|via)\b/.test(statement);
    return isReport ? 'past' : undefined;
  }
  if (hasCue('done', sentence) || DATE.test(block.text)) return 'past';
  return hasCue('create', sentence) ? 'planned' : undefined;
}

/** In a journal, under a heading that says nothing of time, the present is only a guess. */
export function isGuessedCurrent(block: Block, role: Role): boolean {
  const ancestors = [block, ...ancestorsOf(block)].filter((above) => !above.isTitle);
  return (
    isJournal(role) &&
    ancestors.some(isHeading) &&
    !ancestors.some((above) => stanceUnder(above, role) === 'current')
  );
}

/** In doubt a claim is not current: a wrong warning costs more than a miss. */
export function stanceOf(mention: Mention, role: Role): Stance {
  if (role === 'record') return 'past';
  const { block } = mention;
  const own = isHeading(block) ? stanceUnder(block, role) : undefined;
  return (
    stanceOfWording(mention, role) ?? (own === 'current' ? undefined : own) ?? stanceOfContext(block, role)
  );
}
