// Claude Code's wire format, which Codex and Copilot have taken over.
import { adapterReading, guardStep, promptStep, toolStep, type Adapter, type Moments } from '../event';

export const CLAUDE_MOMENTS = {
  SessionStart: ({ source }) => ({ kind: 'start', speaks: source !== 'resume' && source !== 'fork' }),
  UserPromptSubmit: promptStep,
  PostToolUse: ({ tool_name, tool_input }) => toolStep(tool_name, tool_input),
  Stop: ({ stop_hook_active, permission_mode }) =>
    stop_hook_active || permission_mode === 'plan' ? undefined : { kind: 'stop' },
  'guard-PreToolUse': ({ tool_name, tool_input }) => guardStep('tool', tool_name, tool_input),
  'guard-UserPromptSubmit': () => guardStep('prompt'),
  'guard-SessionStart': ({ source }) => (source === 'compact' ? guardStep('compaction') : undefined),
} satisfies Moments;

export const claudeFormat: Adapter = {
  ...adapterReading(CLAUDE_MOMENTS),
  limit: 10_000,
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

/** For an agent that calls its shell "Bash" even where it is PowerShell. */
export function withShellUnknown(adapter: Adapter): Adapter {
  return {
    ...adapter,
    read: (name, payload, root) =>
      adapter.read(name, payload.tool_name === 'Bash' ? { ...payload, tool_name: 'shell' } : payload, root),
  };
}
