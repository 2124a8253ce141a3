import { message } from '../../base/message';
import type { Files } from '../../base/ports';
import type { Setup } from '../../changes/parts';
import type { Agent } from '../agent';
import { hookEntries, type Events, type HookPrefix } from '../hookEntries';
import { STUB } from '../stub';

const EVENTS: Events = { SessionStart: {}, UserPromptSubmit: {}, PostToolUse: {}, Stop: {} };

const GUARD_EVENTS: Events = { PreToolUse: {}, UserPromptSubmit: {}, SessionStart: { matcher: 'compact' } };

async function hooksFor(files: Files, events: Events, prefix: HookPrefix): Promise<Setup> {
  const hasGit = await files.kindOf('.git');
  const parts = hookEntries({ agent: 'codex', path: '.codex/hooks.json' }, events, prefix, (mark, event) => {
    // A hook starts where Codex did, and git runs an alias from the top. A missing script would mean "block".
    const command = hasGit ? `git -c "alias.stub=!sh ${STUB} ${mark} || true" stub` : `./${STUB}.cmd ${mark}`;
    const hook = { type: 'command', command, timeout: 60 };
    // Codex would put a bank of more than 2,500 tokens into a file.
    return { hooks: [event === 'Stop' ? hook : { ...hook, additionalContextLimit: 0 }] };
  });
  return { parts, notes: [message('Codex runs a new hook only once you have trusted it under /hooks.')] };
}

export const codexHooks: Pick<Agent, 'hooks' | 'guard'> = {
  hooks: (files) => hooksFor(files, EVENTS, ''),
  guard: (files) => hooksFor(files, GUARD_EVENTS, 'guard-'),
};
