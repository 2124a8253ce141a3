import { agentProject } from '../support/agentProject';
import { hook } from '../support/cli';
import type { Folder } from '../support/repository';

/** A Claude Code session, as its hooks see it. Each step returns what the model is told. */
export function session(project: Folder, { id = 'one', env = {} } = {}) {
  const send = async (event: string, fields = {}): Promise<string> => {
    const { hookSpecificOutput, reason } = await hook(
      project,
      ['claude', event],
      { session_id: id, cwd: project.root, ...fields },
      env,
    );
    return hookSpecificOutput?.additionalContext ?? reason ?? '';
  };
  return {
    start: (source = 'startup') => send('SessionStart', { source }),
    prompt: (prompt: string) => send('UserPromptSubmit', { prompt }),
    shell: () => send('PostToolUse', { tool_name: 'Bash', tool_input: { command: 'make' } }),
    write(file: string, text: string) {
      project.write({ [file]: text });
      return send('PostToolUse', { tool_name: 'Write', tool_input: { file_path: project.path(file) } });
    },
    stop: (fields = {}) => send('Stop', fields),
  };
}

export async function started(project: Folder = agentProject(), options = {}) {
  const agent = session(project, options);
  await agent.start();
  return { project, agent };
}
