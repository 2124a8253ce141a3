import { dig, textOf, type Adapter, type Moment, type Payload } from '../event';
import { plugin } from './plugin';

const MOMENTS: Record<string, (payload: Payload) => Moment | undefined> = {
  // That is the CLI's name for the event. It drops the answer, and has the plugin instead.
  TaskStart: ({ hookName }) => (hookName === 'agent_start' ? undefined : { kind: 'start', speaks: true }),
  PostToolUse: ({ postToolUse }) => ({
    kind: 'tool',
    tool: textOf(dig(postToolUse, 'toolName')),
    input: dig(postToolUse, 'parameters'),
  }),
  PreCompact: () => ({ kind: 'compaction' }),
};

export const cline: Adapter = {
  events: [...Object.keys(MOMENTS), ...plugin.events],
  limit: 50_000,
  read(name, payload, root) {
    if (plugin.events.includes(name)) return plugin.read(name, payload, root);
    const moment = MOMENTS[name]?.(payload);
    return (
      moment && {
        ...moment,
        session: textOf(dig(payload, 'sessionContext', 'rootSessionId') ?? payload.taskId),
      }
    );
  },
  write: (name, reply) =>
    plugin.events.includes(name) ? reply : { cancel: false, contextModification: reply.text },
};
