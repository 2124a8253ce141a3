// How our hooks stand in an agent's settings.
import type { Json } from '../changes/jsonEdits';
import type { Part } from '../changes/parts';
import type { AgentName } from './agent';

/** Each event, and what it is limited to. */
export type Events = Record<string, { matcher?: string }>;

export type HookPrefix = '' | 'guard-';

/** One entry for each event. `mark` holds the stub's arguments, by which the entry is found again. */
export function hookEntries(
  { agent, path }: { agent: AgentName; path: string },
  events: Events,
  prefix: HookPrefix,
  entryOf: (mark: string, event: string) => Record<string, Json>,
): Part[] {
  return Object.entries(events).map(([event, limit]) => {
    const mark = `hook ${agent} ${prefix}${event}`;
    return { kind: 'item', path, at: ['hooks', event], mark, value: { ...limit, ...entryOf(mark, event) } };
  });
}
