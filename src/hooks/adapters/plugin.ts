// The format in which our own plugins call.
import { asString, guardStep, toolStep, type Adapter, type Moments } from '../event';

const MOMENTS: Moments = {
  context: () => ({ kind: 'context' }),
  prompt: ({ prompt }) => ({ kind: 'prompt', prompt: asString(prompt), hasBank: true }),
  tool: ({ tool, input }) => toolStep(tool, input),
  stop: () => ({ kind: 'stop' }),
  'guard-tool': ({ tool, input }) => guardStep('tool', tool, input),
  'guard-prompt': () => guardStep('prompt'),
  'guard-compaction': () => guardStep('compaction'),
};

export const plugin: Adapter = {
  events: Object.keys(MOMENTS),
  limit: Infinity,
  read(name, payload) {
    const moment = MOMENTS[name]?.(payload);
    return moment && { ...moment, session: asString(payload.session), folder: asString(payload.directory) };
  },
  write: (_name, reply) => reply,
};
