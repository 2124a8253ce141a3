import fs from 'node:fs';
import path from 'node:path';
import { COPILOT_HOOKS } from '../../core/agents/stub';
import { attempt } from '../../node/files/systemErrors';
import type { Adapter, Payload } from '../event';
import { claudeFormat } from './claudeFormat';
import { copilot } from './copilot';

/** Of the agents that run these hooks, only Copilot sends the time. */
const isFromCopilot = (payload?: Payload): boolean => payload?.timestamp !== undefined;

/** Cursor and Copilot run Claude Code's hooks beside their own. */
function isServedByOwnHook(name: string, payload: Payload, root: string): boolean {
  const has = (file: string, mark: string): boolean =>
    attempt(() => fs.readFileSync(path.join(root, file), 'utf8').includes(mark)) ?? false;
  const isGuard = name.startsWith('guard-');
  if (payload.cursor_version !== undefined)
    return has('.cursor/hooks.json', `hook cursor ${isGuard ? 'guard-' : 'sessionStart'}`);
  if (!isFromCopilot(payload)) return false;
  return isGuard
    ? has(COPILOT_HOOKS.guard, 'hook copilot guard-')
    : has(COPILOT_HOOKS.hooks, 'hook copilot SessionStart');
}

export const claude: Adapter = {
  ...claudeFormat,
  canAsk: true,
  read: (name, payload, root) =>
    isServedByOwnHook(name, payload, root) ? undefined : claudeFormat.read(name, payload, root),
  write: (name, reply, payload) => (isFromCopilot(payload) ? copilot : claudeFormat).write(name, reply),
};
