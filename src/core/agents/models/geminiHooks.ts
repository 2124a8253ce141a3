import type { Setup } from '../../changes/parts';
import type { Agent } from '../agent';
import { hookEntries, type Events, type HookPrefix } from '../hookEntries';
import { STUB } from '../stub';

// PreCompress is left out: it fires before Gemini has decided whether to compress.
const EVENTS: Events = { SessionStart: {}, BeforeAgent: {}, AfterTool: {}, AfterAgent: {} };

const GUARD_EVENTS: Events = { BeforeTool: {}, AfterTool: {}, BeforeAgent: {} };

function hooksFor(events: Events, prefix: HookPrefix): Promise<Setup> {
  const parts = hookEntries({ agent: 'gemini', path: '.gemini/settings.json' }, events, prefix, (mark) => ({
    // For bash and PowerShell alike. Gemini takes the exit code of a missing script for "deny".
    hooks: [{ type: 'command', command: `./${STUB}.cmd ${mark}; exit 0`, timeout: 60_000 }],
  }));
  return Promise.resolve({ parts });
}

export const geminiHooks: Pick<Agent, 'hooks' | 'guard'> = {
  hooks: () => hooksFor(EVENTS, ''),
  guard: () => hooksFor(GUARD_EVENTS, 'guard-'),
};
