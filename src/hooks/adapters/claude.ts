import fs from 'node:fs';
import path from 'node:path';
import { STUB } from '../../core/agents/stub';
import { attempt } from '../../node/systemErrors';
import { textOf, type Adapter, type Moment, type Payload } from '../event';

const MOMENTS: Record<string, (payload: Payload) => Moment | undefined> = {
  SessionStart: ({ source }) => ({ kind: 'start', speaks: source !== 'resume' && source !== 'fork' }),
  UserPromptSubmit: ({ prompt }) => ({ kind: 'prompt', prompt: textOf(prompt) }),
  PostToolUse: ({ tool_name, tool_input }) => ({ kind: 'tool', tool: textOf(tool_name), input: tool_input }),
  Stop: ({ stop_hook_active, permission_mode }) =>
    stop_hook_active || permission_mode === 'plan' ? undefined : { kind: 'stop' },
};

/** Cursor runs Claude Code's hooks beside its own. */
function isServedAsCursor(payload: Payload, root: string): boolean {
  if (payload.cursor_version === undefined) return false;
  return (
    attempt(() => fs.readFileSync(path.join(root, '.cursor', 'hooks.json'), 'utf8').includes(STUB)) ?? false
  );
}

export const claude: Adapter = {
  events: Object.keys(MOMENTS),
  limit: 10_000,
  read(name, payload, root) {
    const moment = isServedAsCursor(payload, root) ? undefined : MOMENTS[name]?.(payload);
    return (
      moment && {
        ...moment,
        session: textOf(payload.session_id ?? payload.conversation_id),
        folder: textOf(payload.cwd),
      }
    );
  },
  write(hookEventName, { text }) {
    if (!text) return undefined;
    if (hookEventName === 'Stop') return { decision: 'block', reason: text };
    return { hookSpecificOutput: { hookEventName, additionalContext: text } };
  },
};
