// Copilot's CLI and its chat in VS Code read the same file of hooks.
import { adapterReading, dig, guardStep } from '../event';
import { CLAUDE_MOMENTS, claudeFormat, withShellUnknown } from './claudeFormat';

export const copilot = withShellUnknown({
  ...adapterReading({
    ...CLAUDE_MOMENTS,
    PreCompact: () => ({ kind: 'compaction' }),
    'guard-PreCompact': () => guardStep('compaction'),
  }),
  limit: 10_000,
  canAsk: true,
  write(name, reply) {
    const answer = name.endsWith('PreCompact') ? undefined : claudeFormat.write(name, reply);
    if (!answer) return undefined;
    // The CLI reads the fields at the top, and VS Code those inside.
    const fields = dig(answer, 'hookSpecificOutput') ?? answer;
    return { ...fields, hookSpecificOutput: { hookEventName: name.replace('guard-', ''), ...fields } };
  },
});
