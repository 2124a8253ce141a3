import { indexBy } from '../../base/grouping';
import { printed, type Excerpt } from './excerpts';
import { URGENT } from './ranking';
import type { Topic } from './topics';

/** The part of the room that a topic may take before the later ones have had theirs. */
const SHARES: Partial<Record<Topic, number>> = {
  focus: 0.3,
  next: 0.2,
  constraints: 0.15,
  mention: 0.5,
  issues: 0.1,
  overview: 0.08,
  decisions: 0.12,
  status: 0.08,
  log: 0.2,
  commands: 0.12,
};

class Selection {
  readonly shown = new Set<Excerpt>();
  private readonly spent = new Map<Topic, number>();
  private total = 0;

  /** Takes an excerpt if the whole stays within `room` and its topic within `share`. */
  take(excerpt: Excerpt, room: number, share = Infinity): boolean {
    if (this.shown.has(excerpt)) return true;
    const { length } = printed(excerpt, this.shown);
    const spent = (this.spent.get(excerpt.topic) ?? 0) + length;
    if (this.total + length > room || spent > share) return false;
    this.shown.add(excerpt);
    this.spent.set(excerpt.topic, spent);
    this.total += length;
    return true;
  }

  /** A log stops at the first entry that does not fit: an older one in its place would pass for the latest. */
  takeAll(excerpts: Excerpt[], room: number, share?: number): void {
    const stopped = new Set<string>();
    for (const excerpt of excerpts) {
      const isLog = excerpt.topic === 'log';
      const isOlder =
        isLog && (stopped.has(excerpt.name) || (stopped.size > 0 && excerpt.date !== undefined));
      if ((isOlder || !this.take(excerpt, room, share)) && isLog) stopped.add(excerpt.name);
    }
  }
}

/** The ranked excerpts that fit `room`. The focus alone may go up to `focusRoom`, at the index's cost. */
export function selectExcerpts(excerpts: Excerpt[], room: number, focusRoom: number): Set<Excerpt> {
  const selection = new Selection();
  const topics = indexBy(excerpts, ({ topic }) => topic);
  for (const topic of URGENT) {
    const first = topics.get(topic)?.[0];
    if (first) selection.take(first, topic === 'focus' ? focusRoom : room);
  }
  const mentioning = excerpts
    .filter(({ distance }) => distance !== undefined)
    .sort((a, b) => (a.distance ?? 0) - (b.distance ?? 0));
  selection.takeAll(mentioning.slice(0, 1), room);
  selection.takeAll(mentioning, room, room * (SHARES.mention ?? 0));
  for (const [topic, group] of topics) selection.takeAll(group, room, room * (SHARES[topic as Topic] ?? 0));
  // All of a log but its newest entry comes after the pages that describe the project as it is.
  const late = ['log', 'progress', 'record'];
  for (const [topic, group] of topics) {
    if (topic === 'log') selection.takeAll(group.slice(0, 1), room);
    else if (!late.includes(topic)) selection.takeAll(group, room);
  }
  for (const topic of late) selection.takeAll(topics.get(topic) ?? [], room);
  return selection.shown;
}
