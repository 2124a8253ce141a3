import type { Bank, Role } from '../../bank/bank';
import { QUESTION_MARK } from '../../bank/questions';
import { hasCue } from '../../language/cues';
import type { SectionMention } from './mentions';
import { isArchived, passagesOf, type Passage } from './passages';
import { placePassages, TOPICS, type Placed, type Topic } from './topics';

export interface Ranked extends Placed {
  /** How closely it names the code asked about; see `SectionMention`. */
  distance?: number;
}

export const URGENT: Topic[] = ['focus', 'next', 'constraints'];

const ROLES: Role[] = ['active', 'brief', 'patterns', 'tech', 'product', 'progress', 'reference', 'record'];

/** An old plan that names the file tells less than a current page that names its folder. */
const RECORD_DISTANCE = 2.5;

const RULE = /^\s*([-*_])(?:\s*\1){2,}\s*$/;

export const isBlankOrRule = (line: string): boolean => line.trim() === '' || RULE.test(line.slice(0, 200));

/** A heading can state a fact alone, as "Status: in beta" does, unless it introduces subsections. */
export function statesSomething(
  { lines, headingLines, headings }: Passage,
  next: Passage | undefined,
): boolean {
  const body = lines.slice(headingLines).filter((line) => !isBlankOrRule(line));
  if (body.length > 0) return body.some((line) => !line.startsWith(QUESTION_MARK));
  return (next?.headings.length ?? 0) <= headings.length && /[:：]\s*\S/.test(headings.at(-1)?.text ?? '');
}

/** An undated "Recent changes" is as new as its page, unless that dates its entries; other undated ones come last. */
function recencyOf({ date, topic, passage }: Placed, isAmongDated: boolean): string {
  if (topic !== 'log' && topic !== 'record') return '';
  const isRecent = passage.headings.some(({ text }) => hasCue('recentHeading', text));
  return date ?? (topic === 'log' && isRecent && !isAmongDated ? '9999' : '');
}

/** The passages that state something, outside the archive, the most useful first. */
export function rankPassages(bank: Bank, mentions: SectionMention[]): Ranked[] {
  const distances = new Map(mentions.map(({ file, line, distance }) => [`${line} ${file}`, distance]));
  const files = bank.files
    .filter((file) => !isArchived(bank, file))
    .sort((a, b) => ROLES.indexOf(a.role) - ROLES.indexOf(b.role));
  return files
    .flatMap((file, page) => {
      const all = placePassages(passagesOf(file).filter((it, at, own) => statesSomething(it, own[at + 1])));
      const hasDatedLog = all.some(({ topic, date }) => topic === 'log' && date);
      return all.map((placed) => ({ ...placed, page, recency: recencyOf(placed, hasDatedLog) }));
    })
    .sort(
      (a, b) =>
        TOPICS.indexOf(a.topic) - TOPICS.indexOf(b.topic) ||
        b.recency.localeCompare(a.recency) ||
        a.page - b.page ||
        a.order - b.order,
    )
    .map((placed): Ranked => {
      const distance = distances.get(`${placed.passage.line} ${placed.passage.file.path}`);
      if (distance === undefined) return placed;
      return {
        ...placed,
        topic: URGENT.includes(placed.topic) ? placed.topic : 'mention',
        distance: distance + (placed.topic === 'record' ? RECORD_DISTANCE : 0),
      };
    })
    .sort(
      (a, b) =>
        TOPICS.indexOf(a.topic) - TOPICS.indexOf(b.topic) ||
        (a.topic === 'mention' ? (a.distance ?? 0) - (b.distance ?? 0) : 0),
    );
}
