import { asString, dig, guardStep, toolStep, type Adapter, type Moments } from '../event';
import { plugin } from './plugin';

const MOMENTS: Moments = {
  TaskStart({ hookName, taskStart }) {
    // That is the CLI's name for the event. It drops the answer, and has the plugin instead.
    if (hookName === 'agent_start') return undefined;
    const prompt = asString(dig(taskStart, 'taskMetadata', 'initialTask'));
    // The newer engine calls for each message and drops the answer. Only the older one gives a task a ULID.
    return dig(taskStart, 'taskMetadata', 'ulid')
      ? { kind: 'start', speaks: true, prompt }
      : { kind: 'unheard', prompt };
  },
  PostToolUse: ({ postToolUse }) => toolStep(dig(postToolUse, 'toolName'), dig(postToolUse, 'parameters')),
  PreCompact: () => ({ kind: 'compaction' }),
  // The CLI's names again. There a script could only end the whole run.
  'guard-PreToolUse': ({ hookName, preToolUse }) =>
    hookName === 'tool_call'
      ? undefined
      : guardStep('tool', dig(preToolUse, 'toolName'), dig(preToolUse, 'parameters')),
  'guard-UserPromptSubmit': ({ hookName }) =>
    hookName === 'prompt_submit' ? undefined : guardStep('prompt'),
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
        session: asString(dig(payload, 'sessionContext', 'rootSessionId') ?? payload.taskId),
      }
    );
  },
  write(name, reply) {
    if (plugin.events.includes(name)) return reply;
    return reply.decision
      ? { cancel: true, errorMessage: reply.text }
      : { cancel: false, contextModification: reply.text };
  },
};
