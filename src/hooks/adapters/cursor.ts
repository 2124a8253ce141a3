import { textOf, type Adapter, type Moment, type Payload } from '../event';

const MOMENTS: Record<string, (payload: Payload) => Moment | undefined> = {
  sessionStart: () => ({ kind: 'start', speaks: true }),
  beforeSubmitPrompt: ({ prompt }) => ({ kind: 'prompt', prompt: textOf(prompt) }),
  postToolUse: ({ tool_name, tool_input }) => ({ kind: 'tool', tool: textOf(tool_name), input: tool_input }),
  preCompact: () => ({ kind: 'compaction' }),
  stop: ({ status = 'completed', loop_count }) =>
    status !== 'completed' || loop_count ? undefined : { kind: 'stop' },
};

export const cursor: Adapter = {
  events: Object.keys(MOMENTS),
  limit: 10_000,
  read(name, payload) {
    const moment = MOMENTS[name]?.(payload);
    return moment && { ...moment, session: textOf(payload.conversation_id ?? payload.session_id) };
  },
  write(name, { text }) {
    if (name === 'beforeSubmitPrompt') return { continue: true };
    if (!text) return {};
    return name === 'stop' ? { followup_message: text } : { additional_context: text };
  },
};
