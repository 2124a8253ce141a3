import { adapterReading, asString, guardStep, promptStep, type Adapter } from '../event';
import { CLAUDE_MOMENTS } from './claudeFormat';

/** Outside a chat, what the start hooks said stands before the user's words. */
const START_CONTEXT = /^<hook_context>[^]*?<\/hook_context>/;

export const gemini: Adapter = {
  ...adapterReading({
    SessionStart: CLAUDE_MOMENTS.SessionStart,
    BeforeAgent: ({ prompt }) => promptStep({ prompt: asString(prompt).replace(START_CONTEXT, '') }),
    AfterTool: CLAUDE_MOMENTS.PostToolUse,
    AfterAgent: CLAUDE_MOMENTS.Stop,
    'guard-BeforeTool': CLAUDE_MOMENTS['guard-PreToolUse'],
    'guard-AfterTool': () => guardStep('result'),
    'guard-BeforeAgent': () => guardStep('prompt'),
  }),
  limit: Infinity,
  warnsLate: true,
  write(name, { text, decision }) {
    if (!text) return undefined;
    if (decision || name === 'AfterAgent') return { decision: 'deny', reason: text };
    return { hookSpecificOutput: { hookEventName: name.replace('guard-', ''), additionalContext: text } };
  },
};
