import type { BankFile } from '../../bank/bank';
import { isJournal } from '../../bank/roles';
import { findDate, writesDayFirst } from '../../base/dates';
import { findCue, hasCue, withoutNextJs } from '../../language/cues';
import { findTopicWord, type TopicWord } from '../../language/topicWords';
import type { Heading, Passage } from './passages';

/** The most urgent first. `mention` is what names the code that the reader asked about. */
export const TOPICS = [
  'focus',
  'next',
  'constraints',
  'mention',
  'issues',
  'overview',
  'decisions',
  'status',
  'log',
  'commands',
  'active',
  'reference',
  'progress',
  'record',
] as const;

export type Topic = (typeof TOPICS)[number];

export interface Placed {
  passage: Passage;
  topic: Topic;
  date?: string;
  /** Its place in its page, with the entries of a log counted from the newest. */
  order: number;
}

const has = (word: TopicWord, text: string): boolean => findTopicWord(word, text) >= 0;

function findNext(text: string): number {
  return findCue('nextHeading', withoutNextJs(text))?.index ?? -1;
}

/** "Previous focus" is over, and "Focus: completed orders" is not, so the earlier word decides. */
function journalTopic(text: string): Topic | undefined {
  const past = findCue('pastHeading', text)?.index ?? Infinity;
  const [focus, next] = [findTopicWord('focus', text), findNext(text)];
  if (focus >= 0 && focus < past && (next < 0 || focus < next)) return 'focus';
  if (next >= 0 && next < past) return 'next';
  if (past < Infinity || hasCue('recentHeading', text)) return 'log';
  return (['constraints', 'issues', 'decisions', 'status', 'commands'] as const).find((word) =>
    has(word, text),
  );
}

function referenceTopic(text: string, { role, core, topicOf }: BankFile): Topic | undefined {
  if (has('constraints', text)) return core || topicOf ? 'constraints' : undefined;
  if (role === 'brief' && has('overview', text)) return 'overview';
  if (role === 'tech' && has('commands', text)) return 'commands';
  return role === 'patterns' && has('decisions', text) ? 'decisions' : undefined;
}

function topicOfPage({ role }: BankFile): Topic {
  return role === 'active' || role === 'progress' || role === 'record' ? role : 'reference';
}

/** The nearest heading that names a topic, and that heading. All that is under a log belongs to the log. */
function topicOf({ file, headings }: Passage): { topic: Topic; heading?: Heading } {
  const named = headings
    .filter(({ isTitle }) => file.role !== 'record' && (!isTitle || headings.length === 1))
    .flatMap((heading) => {
      const topic = isJournal(file.role) ? journalTopic(heading.text) : referenceTopic(heading.text, file);
      return topic ? [{ topic, heading }] : [];
    });
  const outer = named[0];
  const nearest = named.at(-1);
  // "Next steps > In progress" and "Focus > Status" are parts of what they stand under.
  const staysOuter = outer && ['focus', 'next'].includes(outer.topic) && nearest?.topic !== 'log';
  const chosen = staysOuter && nearest?.topic !== 'next' ? outer : nearest;
  return named.find(({ topic }) => topic === 'log') ?? chosen ?? { topic: topicOfPage(file) };
}

/** Reads the dates of one page's headings as YYYY-MM-DD. A guess is enough, since they only set an order. */
function dateReaderFor(passages: Passage[]): (heading: string) => string | undefined {
  const dayFirst = writesDayFirst(
    passages.flatMap(({ headings }) => headings.map(({ text }) => text)).join('\n'),
  );
  return (text) => {
    // Unless the page shows otherwise, the day comes first with dots and the month with slashes.
    const date = findDate(text, dayFirst ?? /\d\.\d\d?\.20/.test(text))?.date;
    return date && `${date}-01`.slice(0, 10);
  };
}

const NUMBERED = /^\P{L}*\p{L}+ #?(\d{1,4})\b/u;
const rises = <T>([first, ...rest]: T[]): boolean => rest.length > 0 && first! < rest.at(-1)!;
const newest = (dates: (string | undefined)[]): string =>
  dates.reduce<string>((latest, date = '') => (date > latest ? date : latest), '');

/** An active context without a heading for its focus opens with it. */
function withFocus(placed: Placed[]): Placed[] {
  const page = placed[0]?.passage.file;
  if (page?.role !== 'active' || page.topicOf || placed.some(({ topic }) => topic === 'focus')) return placed;
  const firstHeaded = placed.findIndex(({ passage }) => passage.headings.some(({ isTitle }) => !isTitle));
  return placed.map((item, at) =>
    at <= Math.max(0, firstHeaded) && ['active', 'status'].includes(item.topic)
      ? { ...item, topic: 'focus' }
      : item,
  );
}

/** What each passage of one page is about. */
export function placePassages(passages: Passage[]): Placed[] {
  const dateIn = dateReaderFor(passages);
  const read = passages.map((passage) => {
    const { role } = passage.file;
    const headings = isJournal(role) || role === 'record' ? passage.headings : [];
    const dated = headings.findLast(({ text, isTitle }) => !isTitle && dateIn(text));
    const entry = dated ?? headings.find(({ text, isTitle }) => !isTitle && NUMBERED.test(text));
    return { passage, ...topicOf(passage), entry, date: dated && dateIn(dated.text) };
  });
  const dates = read.flatMap(({ date }) => date ?? []);
  const numbers = read.flatMap(({ entry, topic }) =>
    entry && topic === 'log' ? [Number(NUMBERED.exec(entry.text)?.[1])] : [],
  );
  const isOldestFirst = new Set(dates).size > 1 ? rises(dates) : rises(numbers);
  const latestOfPage = newest(dates);
  const latestOf = new Map(
    TOPICS.map((topic) => [topic, newest(read.filter((it) => it.topic === topic).map(({ date }) => date))]),
  );
  const lastLine = passages.at(-1)?.line ?? 0;

  const placed = read.map(({ passage, topic: named, heading, entry, date }): Placed => {
    // The next steps of an earlier session are history, and so is a focus that a later one replaced.
    const isInEntry = entry && (!heading || entry.line < heading.line);
    const isSuperseded = isInEntry
      ? !heading || date !== latestOfPage
      : ['focus', 'next', 'status'].includes(named) && date !== latestOf.get(named);
    const topic = date && named !== 'record' && isSuperseded ? 'log' : named;
    const isReversed = isOldestFirst && entry && (topic === 'log' || date);
    const order = isReversed ? lastLine - entry.line + passage.line / (lastLine + 1) : passage.line;
    return { passage, topic, date, order };
  });
  return withFocus(placed);
}
