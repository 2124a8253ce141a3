import fs from 'node:fs';
import path from 'node:path';
import { STUB } from '../../core/agents/stub';
import { attempt } from '../../node/files/systemErrors';
import {
  asString,
  guardStep,
  promptStep,
  toolStep,
  type Adapter,
  type Moments,
  type Payload,
} from '../event';

const MOMENTS: Moments = {
  SessionStart: ({ source }) => ({ kind: 'start', speaks: source !== 'resume' && source !== 'fork' }),
  UserPromptSubmit: promptStep,
  PostToolUse: ({ tool_name, tool_input }) => toolStep(tool_name, tool_input),
  Stop: ({ stop_hook_active, permission_mode }) =>
    stop_hook_active || permission_mode === 'plan' ? undefined : { kind: 'stop' },
  'guard-PreToolUse': ({ tool_name, tool_input }) => guardStep('tool', tool_name, tool_input),
  'guard-UserPromptSubmit': () => guardStep('prompt'),
  'guard-SessionStart': ({ source }) => (source === 'compact' ? guardStep('compaction') : undefined),
};

/** Cursor runs Claude Code's hooks beside its own. */
function isServedAsCursor(name: string, payload: Payload, root: string): boolean {
  if (payload.cursor_version === undefined) return false;
  const ownHook = `${STUB}.cmd hook cursor ${name.startsWith('guard-') ? 'guard-' : 'sessionStart'}`;
  return (
    attempt(() => fs.readFileSync(path.join(root, '.cursor', 'hooks.json'), 'utf8').includes(ownHook)) ??
    false
  );
}

export const claude: Adapter = {
  events: Object.keys(MOMENTS),
  limit: 10_000,
  canAsk: true,
  read(name, payload, root) {
    const moment = isServedAsCursor(name, payload, root) ? undefined : MOMENTS[name]?.(payload);
    return (
      moment && {
        ...moment,
        session: asString(payload.session_id ?? payload.conversation_id),
        folder: asString(payload.cwd),
      }
    );
  },
  write(name, { text, decision }) {
    const hookEventName = name.replace('guard-', '');
    if (!text) return undefined;
    if (decision)
      return {
        hookSpecificOutput: { hookEventName, permissionDecision: decision, permissionDecisionReason: text },
      };
    if (hookEventName === 'Stop') return { decision: 'block', reason: text };
    return { hookSpecificOutput: { hookEventName, additionalContext: text } };
  },
};
