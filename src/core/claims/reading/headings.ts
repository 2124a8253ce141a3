import type { Role } from '../../bank/bank';
import { isJournal } from '../../bank/roles';
import { hasDate } from '../../base/dates';
import { rememberingFor } from '../../base/remembering';
import { hasCue, withoutNextJs, type Cue } from '../../language/cues';
import type { Block } from '../../markdown/document';
import { ancestorsOf, isBoldLine } from '../../markdown/outline';
import type { Claim } from '../claim';
import { surroundingsOf, wordsOf } from './wording';

export const isHeading = (block: Block): boolean => block.kind === 'heading' || isBoldLine(block);
/** A heading that opens with a date, a release or a session's number is over an entry of a log, on any page. */
export const isEntryHeading = (block: Block): boolean =>
  isHeading(block) && /^\W*(?:20\d\d[-/.年]\d|v\d+\.\d|session \d)/i.test(block.text);

export const isOpenTask = (block: Block): boolean => block.task !== undefined && block.task.state !== 'done';

export const isStruck = (block: Block): boolean => block.spans.some(({ kind }) => kind === 'struck');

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

export const announcesNextSteps = rememberingFor(
  (block: Block): boolean =>
    hasCue('nextHeading', labelOf(block)) && withoutNextJs(block.text) === block.text,
);

/** All of a dated entry in a journal is a record, even its "current status". */
export const isDatedEntry = anyAbove(
  (above) => hasDate(above.text) && !hasCue('currentHeading', labelOf(above)),
);

/** The line, or what introduces it, has a date: it may tell how things stood on that day. */
export const isDated = (claim: Claim): boolean =>
  hasDate(surroundingsOf(claim).sentence) || isDatedEntry(claim.block);

/** An open task, or a line under "Next steps" that is not ticked. */
export function isNextStep(block: Block): boolean {
  return (
    !isDatedEntry(block) &&
    (block.task ? isOpenTask(block) : [...ancestorsOf(block), block].some(announcesNextSteps)) &&
    !isStruck(block) &&
    !ancestorsOf(block).some(({ task }) => task?.state === 'done')
  );
}

/** In a journal, a heading or lead-in over finished work. */
export function saysFinished(above: Block): boolean {
  const label = labelOf(above);
  const isFinished = hasCue('workHeading', label) || hasCue('done', label) || above.task?.state === 'done';
  return isFinished && !(isHeading(above) && hasCue('currentHeading', label));
}

/** In a journal, a heading or lead-in over what is so now. */
export const saysCurrent = rememberingFor(
  (above: Block): boolean => hasCue('currentHeading', labelOf(above)) && !saysFinished(above),
);

/** What stands over a block and speaks for it, the nearest first. */
export function introductionsOf(block: Block, role: Role): Block[] {
  const { parent } = block;
  // A sentence that leads in outweighs the heading over it; a subheading of a record is still a record.
  if (isJournal(role) && parent?.kind === 'paragraph' && !isHeading(parent) && saysCurrent(parent))
    return [parent];
  return ancestorsOf(block).filter((above) => !above.isTitle);
}
