import type { Setup } from '../../changes/parts';
import type { Agent } from '../agent';
import { hookEntries, type Events, type HookPrefix } from '../hookEntries';
import { COPILOT_HOOKS, STUB } from '../stub';

// With a capital, the CLI sends what VS Code does.
const EVENTS: Events = { SessionStart: {}, UserPromptSubmit: {}, PostToolUse: {}, PreCompact: {}, Stop: {} };

const GUARD_EVENTS: Events = { PreToolUse: {}, UserPromptSubmit: {}, PreCompact: {} };

function hooksFor(path: string, events: Events, prefix: HookPrefix): Promise<Setup> {
  // Any exit code but 0 denies the tool call.
  const entries = hookEntries({ agent: 'copilot', path }, events, prefix, (mark) => ({
    type: 'command',
    bash: `sh ${STUB} ${mark} || true`,
    powershell: `./${STUB}.cmd ${mark}; exit 0`,
    cwd: '.',
    timeoutSec: 60,
  }));
  return Promise.resolve({
    parts: [{ kind: 'member', path, at: ['version'], value: 1, required: true }, ...entries],
  });
}

export const copilotHooks: Pick<Agent, 'hooks' | 'guard'> = {
  hooks: () => hooksFor(COPILOT_HOOKS.hooks, EVENTS, ''),
  guard: () => hooksFor(COPILOT_HOOKS.guard, GUARD_EVENTS, 'guard-'),
};
