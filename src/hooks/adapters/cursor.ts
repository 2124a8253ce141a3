import { adapterReading, guardStep, promptStep, toolStep, type Adapter, type Moments } from '../event';

const MOMENTS: Moments = {
  sessionStart: () => ({ kind: 'start', speaks: true }),
  beforeSubmitPrompt: promptStep,
  postToolUse: ({ tool_name, tool_input }) => toolStep(tool_name, tool_input),
  preCompact: () => ({ kind: 'compaction' }),
  stop: ({ status = 'completed', loop_count }) =>
    status !== 'completed' || loop_count ? undefined : { kind: 'stop' },
  'guard-preToolUse': ({ tool_name, tool_input }) => guardStep('tool', tool_name, tool_input),
  'guard-postToolUse': () => guardStep('result'),
  'guard-beforeSubmitPrompt': () => guardStep('prompt'),
  'guard-preCompact': () => guardStep('compaction'),
};

export const cursor: Adapter = {
  ...adapterReading(MOMENTS),
  limit: 10_000,
  warnsLate: true,
  write(name, { text, decision }) {
    if (name.endsWith('beforeSubmitPrompt'))
      return { continue: true, additional_context: name === 'beforeSubmitPrompt' ? text : undefined };
    if (decision) return { permission: decision, user_message: text, agent_message: text };
    // Never "allow", which could skip a question that Cursor would ask.
    if (!text || name === 'guard-preCompact') return {};
    return name === 'stop' ? { followup_message: text } : { additional_context: text };
  },
};
