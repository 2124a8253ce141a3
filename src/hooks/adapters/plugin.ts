// The format in which our own plugins call.
import { textOf, type Adapter, type Moment, type Payload } from '../event';

const MOMENTS: Record<string, (payload: Payload) => Moment> = {
  context: () => ({ kind: 'context' }),
  prompt: ({ prompt }) => ({ kind: 'prompt', prompt: textOf(prompt) }),
  tool: ({ tool, input }) => ({ kind: 'tool', tool: textOf(tool), input }),
  stop: () => ({ kind: 'stop' }),
};

export const plugin: Adapter = {
  events: Object.keys(MOMENTS),
  limit: Infinity,
  read(name, payload) {
    const moment = MOMENTS[name]?.(payload);
    return moment && { ...moment, session: textOf(payload.session), folder: textOf(payload.directory) };
  },
  write: (_name, reply) => reply,
};
