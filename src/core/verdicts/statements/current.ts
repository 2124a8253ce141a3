// Which pages and blocks an agent reads as current. In doubt they are: it can skip a line, but not judge one unseen.
import { isBank, readablePagesOf, type PageSet } from '../../bank/bank';
import { isJournal, isNamedAsRecord } from '../../bank/roles';
import { rememberingFor } from '../../base/remembering';
import { countWords, wordsIn } from '../../base/words';
import type { Page } from '../../claims/claim';
import {
  announcesNextSteps,
  isDatedEntry,
  isEntryHeading,
  isHeading,
  labelOf,
} from '../../claims/reading/headings';
import { hasCue } from '../../language/cues';
import { WHAT_WORKS_HEADINGS } from '../../language/whatWorksHeadings';
import type { Block } from '../../markdown/document';
import { ancestorsOf } from '../../markdown/outline';

export const currentPagesOf = (pageSet: PageSet): Page[] =>
  readablePagesOf(pageSet).filter(
    ({ path, role, topicOf = path }: Page) =>
      role !== 'record' || (isBank(pageSet) && !isNamedAsRecord(topicOf.slice(pageSet.dir.length))),
  );

/** "History" is a log, and "History panel" a component. */
const isLogHeading = (block: Block): boolean =>
  isEntryHeading(block) ||
  hasCue('recentHeading', labelOf(block)) ||
  hasCue('logHeading', labelOf(block)) ||
  /^\W*(?:history|changes|log)\W*$/i.test(labelOf(block));

const opensLog = rememberingFor(
  (above: Block): boolean =>
    !above.isTitle &&
    ((isHeading(above) && isLogHeading(above)) || (!!above.parent && opensLog(above.parent))),
);

export const isInLog = (block: Block, { role }: Page): boolean =>
  (!!block.parent && opensLog(block.parent)) || (isJournal(role) && isDatedEntry(block));

const WORDS_OF_A_LEAD_IN = 4;

const introducesOpenWork = rememberingFor((above: Block): boolean => {
  // "These appear to be working:" is a sentence, and its cues say nothing of the list.
  const isLeadIn =
    /[:：][*_]*$/.test(above.text) && countWords(wordsIn(labelOf(above))) <= WORDS_OF_A_LEAD_IN;
  const isLabel = !above.task && !above.isTitle && (isHeading(above) || isLeadIn);
  if (isLabel && (announcesNextSteps(above) || hasCue('plannedHeading', labelOf(above)))) return true;
  const saysOtherwise =
    isLabel && (['pastHeading', 'currentHeading'] as const).some((cue) => hasCue(cue, labelOf(above)));
  return !saysOtherwise && isOpenWork(above);
});

/** Its own mark tells, or else the nearest mark or heading above it that does. */
export const isOpenWork = ({ task, parent }: Block): boolean =>
  task ? task.state !== 'done' : !!parent && introducesOpenWork(parent);

const lettersOf = (text: string): string => text.toLowerCase().replace(/\P{L}/gu, '');
const WHAT_WORKS = new Set(WHAT_WORKS_HEADINGS.map(lettersOf));

/** It is ticked, or stands in the list of what works. Much else is neither this nor open work. */
export const isListedAsBuilt = (block: Block): boolean =>
  !isOpenWork(block) &&
  (!!block.task ||
    ancestorsOf(block).some((above) => isHeading(above) && WHAT_WORKS.has(lettersOf(labelOf(above)))));
