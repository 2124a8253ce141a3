import type { Project } from '../../project/project';
import type { Entry } from './entries';
import { labelOf } from './wording';

/** Spread over a file's history. More would date an entry better, but not order it better. */
const VERSIONS_READ = 40;

/** When a line was first committed. `step` orders the commits of one day. */
export type FirstSeen = Map<string, { date: string; step: number }>;

export async function firstSeenIn(project: Project, path: string): Promise<FirstSeen> {
  const touches = (await project.history())?.touches(path).toReversed() ?? [];
  const stride = Math.ceil(touches.length / VERSIONS_READ);
  const versions = touches.filter((_, at) => (touches.length - 1 - at) % stride === 0);
  const texts = await project.blobs(versions.map(({ change }) => change.newBlob));
  const seen: FirstSeen = new Map();
  versions.forEach(({ commit, change }, step) => {
    for (const line of (texts.get(change.newBlob) ?? '').split(/[\r\n]+/))
      if (!seen.has(line.trim())) seen.set(line.trim(), { date: commit.date, step });
  });
  return seen;
}

export interface AgedEntry extends Entry {
  /** Its date, or the best guess at one. */
  age: string;
  /** From 0 at the old end of its log to 1 at the new end; it orders entries of one age. */
  place: number;
  /** Nothing tells which end of its log is the new one. */
  isGuessed: boolean;
}

/** Positive where the values mostly rise down the page, negative where they fall. */
function trendOf<T extends string | number>(values: T[]): number {
  return values.reduce((sum, value, at) => {
    const previous = values[at - 1] ?? value;
    return sum + Number(value > previous) - Number(value < previous);
  }, 0);
}

/** "Session 12" and "v1.4.0", where all entries count in the same way. */
function serialsOf(log: Entry[]): string[] {
  const found = log.map(({ piece }) =>
    /^[^\p{L}\d]*(?:x\] )?(\p{L}[^\d]{0,20})(\d+(?:\.\d+)*)/u.exec(labelOf(piece)),
  );
  if (found.some((match) => !match || match[1] !== found[0]?.[1])) return [];
  return found.map((match) => match?.[2]?.replace(/\d+/g, (digits) => digits.padStart(9, '0')) ?? '');
}

/** The entries of a log that may go: all but the newest, or all that might be the newest. */
export function olderEntriesOf(log: Entry[], lines: string[], seen: FirstSeen, today: string): AgedEntry[] {
  const seenOf = ({ piece }: Entry): ReturnType<FirstSeen['get']> =>
    seen.get(lines[piece.line]?.trim() ?? '');
  const dates = log.flatMap(({ date }) => date ?? []);
  const steps = seen.size > 0 ? log.map((entry) => seenOf(entry)?.step ?? Infinity) : [];
  const trend = trendOf(dates) || trendOf(steps) || trendOf(serialsOf(log));
  const newestFirst = trend > 0 ? log.toReversed() : log;

  const latest = dates.toSorted().at(-1);
  const newEnds = (entries: Entry[]): (Entry | undefined)[] =>
    trend === 0 ? [entries[0], entries.at(-1)] : [entries[0]];
  const undated = log.filter(({ date }) => !date);
  const lastAdded = steps.reduce((most, step) => Math.max(most, step), 0);
  const kept = new Set([
    ...newEnds(newestFirst.filter(({ date }) => date && date === latest)),
    // "July 2025" may be later than 2025-07-06.
    ...newEnds(newestFirst.filter(({ date }) => date && date !== latest && latest?.startsWith(date))),
    ...newEnds(newestFirst).filter((entry) => !entry?.date),
    ...newEnds(
      newestFirst.filter(
        (entry) => undated.length === log.length && (seenOf(entry)?.step ?? Infinity) === lastAdded,
      ),
    ),
  ]);

  let newer = today;
  return newestFirst
    .map((entry, at): AgedEntry => {
      const committed = seenOf(entry)?.date ?? today;
      const age = entry.date ?? (trend !== 0 && newer < committed ? newer : committed);
      newer = entry.date ?? newer;
      const position = at / log.length;
      // Without an order, the middle is the part that is surely not the newest.
      const place = trend === 0 ? Math.abs(2 * position - 1 + 1 / log.length) : 1 - position;
      return { ...entry, age, place, isGuessed: trend === 0 && !entry.date };
    })
    .filter(({ canMove }, at) => canMove && !kept.has(newestFirst[at]));
}
